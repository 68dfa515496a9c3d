"""Text in, mentions and their relations out."""
