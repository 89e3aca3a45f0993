"""WordNet's own text as a few more examples of each sense, since SemCor has none of most."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from polyseme.lexicon import Lexicon, Synset
from polyseme.methods.supervised.features import Features, extract
from polyseme.methods.supervised.tagging import Reading, read_tokens
from polyseme.methods.supervised.templates import TOPICAL
from polyseme.methods.supervised.uses import REACH, CorpusBuilder
from polyseme.text.tokens import TOKEN

_MOST_RELATED = 20
_LETTERS = re.compile("[a-z]+")


def gloss_examples(lexicon: Lexicon, senses: range) -> tuple[Features, NDArray[np.bool_]]:
    """Each sense's example sentences, its gloss, and its neighbours' glosses, with the answers."""
    arrays, builder = lexicon.arrays, CorpusBuilder()
    answers: list[tuple[int, bool]] = []
    for number, index in enumerate(arrays.sense_synset[senses.start : senses.stop].tolist()):
        synset = Synset(lexicon, index)
        for text, span in _sentences(synset):
            builder.add_text(text, np.array([span]))
            answers.append((number, True))
        links = arrays.link_target[arrays.link_start[index] : arrays.link_start[index + 1]]
        related = [Synset(lexicon, at) for at in [*dict.fromkeys(links.tolist())][:_MOST_RELATED]]
        own = [_definition(synset), *synset.examples]
        for name, texts in ("its gloss", own), ("related glosses", map(_definition, related)):
            if words := _commonest(texts):
                before, after = words[1::2][::-1], words[::2]
                builder.add_readings(
                    [*before, Reading(name), *after], np.array([[len(before)] * 2])
                )
                answers.append((number, False))
    features = extract(builder.corpus())
    numbers, is_sentence = np.array(answers, np.intp).reshape(-1, 2).T
    ids = features.ids * (TOPICAL[features.templates] | (is_sentence > 0)[:, None])
    return features._replace(ids=ids), numbers[:, None] == np.arange(len(senses))


def _sentences(synset: Synset) -> Iterator[tuple[str, tuple[int, int]]]:
    """Each example that has one of the synset's words, and where."""
    stems = synset.lexicon.morphology.stems
    openings = {lemma.lower().partition("_")[0] for lemma in synset.lemmas}
    for text in (f". {example}." for example in synset.examples):
        for token in TOKEN.finditer(text):
            if not openings.isdisjoint(stems(token[0].lower())):
                yield text, token.span()
                break


def _definition(synset: Synset) -> str:
    return " ".join([*synset.lemmas, synset.definition])


def _commonest(texts: Iterable[str]) -> list[Reading]:
    """As many content words as a window holds. The commonest will stand nearest its centre."""
    words = [one for one in read_tokens(_LETTERS.findall(" ".join(texts).lower())) if one.content]
    reading_of = {word.content: word for word in words}
    counts = Counter(word.content for word in words)
    return [reading_of[lemma] for lemma, _ in counts.most_common(2 * REACH)]
