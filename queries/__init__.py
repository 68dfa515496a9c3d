"""Named SPARQL queries, and running SPARQL."""
