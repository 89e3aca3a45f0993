"""The public corpora that the shipped models learn from, and what is held out of them."""

import zlib
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path
from random import Random

from polyseme.corpora.gloss_corpus import read_tagged_definitions
from polyseme.corpora.masc import read_masc
from polyseme.corpora.semcor import read_semcor
from polyseme.corpora.tagged import Label, TaggedText
from polyseme.corpora.wikipedia import read_training_articles
from polyseme.corpora.written import read_written
from polyseme.lexicon import Lexicon, Sense, Synset
from polyseme.resources.catalog import locate
from polyseme.training.examples import BALANCED, DEFINITIONS, Corpus, ExampleMaker

WRITTEN = Path(__file__).with_name("sentences.tsv")
_HELD_OUT_SEMCOR = ("a11", "c02", "e24", "f19", "g18", "j23", "j55", "k12")
_HELD_OUT_ONE_IN = 16
_PLAIN_DEFINITIONS = 24_013


def public_corpora(maker: ExampleMaker) -> tuple[dict[str, Corpus], dict[str, Corpus]]:
    """The corpora to train on, and the development corpora, by name."""
    lexicon = maker.lexicon
    corpora = {
        "semcor": Corpus(
            list(read_semcor(locate("semcor"), lexicon)), marks_splits=False, in_tag_counts=True
        ),
        "examples": Corpus(list(wordnet_examples(maker)), BALANCED),
        "written": Corpus(list(read_written(WRITTEN)), BALANCED),
        "definitions": Corpus(
            list(read_tagged_definitions(locate("gloss-corpus"))), DEFINITIONS, marks_phrases=False
        ),
        "masc": Corpus(list(read_masc(locate("masc"))), marks_phrases=False),
    }
    training, development = {}, {}
    for name, corpus in corpora.items():
        training[name] = replace(corpus, texts=[t for t in corpus.texts if not _held_out(name, t)])
        if held := [text for text in corpus.texts if _held_out(name, text)]:
            development[name] = replace(corpus, texts=held)
    return training, development


def _held_out(corpus: str, text: TaggedText) -> bool:
    if corpus == "semcor":
        return text.id.endswith(_HELD_OUT_SEMCOR)
    # A written sentence's id is its sense, so a held-out sense has no sentence in training.
    return corpus in ("written", "masc") and zlib.crc32(text.id.encode()) % _HELD_OUT_ONE_IN == 0


def plain_texts(
    lexicon: Lexicon, masc: Corpus, words: int, first_paragraph: int, random: Random
) -> list[TaggedText]:
    """About this many words: MASC, a fifth of WordNet's definitions, then Wikipedia."""
    articles = [a[first_paragraph:] for a in read_training_articles(locate("wikipedia"))]
    # A few paragraphs of each in turn, for the widest range of subjects.
    passages = ("\n\n".join(a[at : at + 3]) for at in range(0, 300, 3) for a in articles if a[at:])
    synsets = random.sample(range(lexicon.synset_count), lexicon.synset_count)
    definitions = (Synset(lexicon, index).definition for index in synsets[:_PLAIN_DEFINITIONS])
    texts: list[TaggedText] = []
    for text in chain((tagged.text for tagged in masc.texts), definitions, passages):
        if words <= 0:
            break
        texts.append(TaggedText(text))
        words -= len(text.split())
    return texts


def wordnet_examples(maker: ExampleMaker) -> Iterator[TaggedText]:
    """WordNet's examples that contain their own word, where that word could mean anything else."""
    lexicon = maker.lexicon
    for index in range(lexicon.synset_count):
        for text in Synset(lexicon, index).examples:
            window = next(maker.windows(text, None), None)
            if window is None:
                continue
            found = maker.finder.find(text, window)
            first, last = found.first.repeat(found.sizes), found.last.repeat(found.sizes)
            (own,) = (lexicon.arrays.sense_synset[found.senses] == index).nonzero()
            if len(own):
                longest = own[(last - first)[own].argmax()]
                if (first == first[longest]).sum() > 1:
                    key = Sense(lexicon, int(found.senses[longest])).key
                    start, end = window.spans[first[longest]]
                    yield TaggedText(text, (Label(start, end, "sense", (key,)),))


def rehearsal_texts(count: int, random: Random) -> list[TaggedText]:
    """Varied sentences that need no download, on which a fine-tuned model keeps its old answers."""
    texts = [TaggedText(tagged.text) for tagged in read_written(WRITTEN)]
    return random.sample(texts, min(count, len(texts)))
