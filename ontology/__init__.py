"""The schema, its vocabulary and shapes, and the reasoner."""
