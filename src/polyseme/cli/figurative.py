"""`polyseme figurative`: metonymy, metaphor and simile in raw text."""


def figurative() -> None:
    """Find metonymy, metaphor and simile."""
