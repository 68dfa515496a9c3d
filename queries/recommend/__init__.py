"""Hotels that are like others, with the reasons."""
