"""Deciding which names stand for the same thing."""
