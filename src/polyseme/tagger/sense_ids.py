"""A string that tells a sense from every other in its wordnet, also where there are no keys."""

from polyseme.errors import NotFoundError
from polyseme.lexicon import Lexicon, Sense
from polyseme.text.document import GlossarySense

_IN_SYNSET = "@"


def id_of(sense: Sense | GlossarySense) -> str:
    """Its key, or else its lemma and synset, as in "banco@09213565-n"."""
    if sense.key or sense.synset is None:
        return sense.key
    return f"{sense.lemma}{_IN_SYNSET}{sense.synset.id}"


def sense_with_id(lexicon: Lexicon, id: str) -> Sense:
    lemma, _, synset = id.rpartition(_IN_SYNSET)
    if lexicon.synset_index(synset) is None:
        return lexicon.sense(id)
    for sense in lexicon.synset(synset).senses:
        if sense.lemma == lemma:
            return sense
    raise NotFoundError(f"{lexicon.name} has no sense {id!r}")
