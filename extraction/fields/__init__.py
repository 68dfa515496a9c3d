"""Readers of structured fields, such as facility lists."""
