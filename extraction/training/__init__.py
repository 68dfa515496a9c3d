"""Training and exporting the extractor. The neural parts need the `train` extra."""
