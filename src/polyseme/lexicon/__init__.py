"""Sense inventories as memory-mapped arrays: senses, synsets, relations, morphology, similarity.

The build hook imports this package, so it must load with only NumPy installed.
"""

from polyseme.lexicon.comparison import Match, best_match, similarity, similarity_matrix
from polyseme.lexicon.gradation import Grade, Scale
from polyseme.lexicon.inventory import Lexicon, wordnet
from polyseme.lexicon.measures import MEASURES
from polyseme.lexicon.orthography import spelling
from polyseme.lexicon.records import POS
from polyseme.lexicon.relations import RELATIONS
from polyseme.lexicon.senses import Sense, Synset

__all__ = [
    "MEASURES",
    "POS",
    "RELATIONS",
    "Grade",
    "Lexicon",
    "Match",
    "Scale",
    "Sense",
    "Synset",
    "best_match",
    "similarity",
    "similarity_matrix",
    "spelling",
    "wordnet",
]
