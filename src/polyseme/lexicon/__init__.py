"""Sense inventories as memory-mapped arrays: senses, synsets, relations and morphology.

The build hook imports this package, so it must load with only NumPy installed.
"""

from polyseme.lexicon.inventory import Lexicon, wordnet
from polyseme.lexicon.orthography import spelling
from polyseme.lexicon.records import POS
from polyseme.lexicon.relations import RELATIONS
from polyseme.lexicon.senses import Sense, Synset

__all__ = ["POS", "RELATIONS", "Lexicon", "Sense", "Synset", "spelling", "wordnet"]
