"""A graph directory: the durable records, and the generations derived from them."""
