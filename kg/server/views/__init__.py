"""What the JSON API says of a graph. Each module has response models, and what gathers them."""
