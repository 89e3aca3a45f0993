"""Finding the words of a text, with their lemmas and candidate senses."""
