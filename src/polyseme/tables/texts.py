"""The plain text that the shipped tables learn from. It all allows commercial use.

SemCor is left out, since methods are scored on it and the tagger has learned its labels.
"""

from polyseme.corpora.wikipedia import read_training_articles
from polyseme.lexicon import Lexicon
from polyseme.resources.catalog import locate

_OPENING_PARAGRAPHS = 3


def definitions(lexicon: Lexicon) -> list[str]:
    """In the synsets' order."""
    return [lexicon.definitions[synset] for synset in range(lexicon.synset_count)]


def openings() -> list[str]:
    """How each article in the training half of Wikipedia begins."""
    articles = read_training_articles(locate("wikipedia"))
    return ["\n\n".join(article[:_OPENING_PARAGRAPHS]) for article in articles if article]
