"""Plain reading of text: words, sentences, quantities and language."""
