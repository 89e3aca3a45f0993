"""Seed words, and the uses that they give a first label."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from polyseme.corpora.sample_keys import word_and_pos
from polyseme.errors import InputError
from polyseme.methods.supervised.tagging import read_tokens
from polyseme.methods.supervised.uses import REACH, Corpus, code_of
from polyseme.methods.supervised.words import Word
from polyseme.text.tokens import TOKEN

Seeds = Mapping[str, Mapping[str, str | Sequence[str]]]
"""For each word, such as ``plant`` or ``plant.n``, each sense's label and its seed words."""

SEED_REACH = 10
_SHAPE = 'seeds must be like {"plant": {"living": ["life"], "factory": ["manufacturing"]}}'


def checked_seeds(seeds: Seeds) -> dict[Word, list[list[str]]]:
    """Each word, with the seeds of each of its labels."""
    if not isinstance(seeds, Mapping) or not seeds:
        raise InputError(_SHAPE)
    checked = {}
    for item, senses in seeds.items():
        if not isinstance(item, str) or not isinstance(senses, Mapping):
            raise InputError(_SHAPE)
        lists = [own.split() if isinstance(own, str) else own for own in senses.values()]
        if not all(isinstance(own, list | tuple) and own for own in lists):
            raise InputError(_SHAPE)
        words = [seed for own in lists for seed in own]
        if not all(
            isinstance(one, str) and one.strip() and one.isprintable() for one in (*senses, *words)
        ):
            raise InputError(_SHAPE)
        if phrases := [seed for seed in words if len(TOKEN.findall(seed)) != 1]:
            raise InputError(f"a seed must be one word, unlike {phrases[0]!r}")
        if len(senses) < 2:
            raise InputError(f"{item!r} needs seeds for at least two senses")
        lemma, pos = word_and_pos("_".join(item.lower().split()))
        checked[Word(lemma, pos, tuple(senses))] = [[seed.strip() for seed in own] for own in lists]
    return checked


def seeded(
    corpus: Corpus, uses: NDArray[np.intp], word: Word, seeds: Sequence[Sequence[str]]
) -> NDArray[np.bool_]:
    """A row a use, which is true for a sense if its seeds, and no other's, are near."""
    offsets = np.r_[-SEED_REACH:0, 1 : SEED_REACH + 1]
    forms_and_lemmas = corpus.codes[corpus.windows(uses)[:, REACH + offsets], :2]
    codes = ([code_of(seed.word) for seed in read_tokens(own)] for own in seeds)
    near = np.stack([np.isin(forms_and_lemmas, own).any((1, 2)) for own in codes], axis=1)
    near &= near.sum(1, keepdims=True) == 1
    for label, own, found in zip(word.labels, seeds, near.sum(0), strict=True):
        if not found:
            raise InputError(
                f"none of the {len(uses):,} uses of {word.lemma!r} has {' or '.join(own)} within "
                f"{SEED_REACH} tokens and no other sense's seed; give {label!r} commoner seeds"
            )
    return near
