"""From records and their mentions to triples with evidence."""
