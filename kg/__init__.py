"""Build and query a knowledge graph of hotels."""
