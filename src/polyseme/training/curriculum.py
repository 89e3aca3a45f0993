"""What a run reads, and in what order."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from polyseme.encoder.model import Model
from polyseme.training.distil import taught
from polyseme.training.examples import Corpus, Example, ExampleMaker, Lesson
from polyseme.training.fit import Progress
from polyseme.training.recipes import Recipe
from polyseme.training.sources import plain_texts


def training_windows(
    recipe: Recipe,
    teacher: Model | None,
    maker: ExampleMaker,
    corpora: dict[str, Corpus],
    random: Random,
    progress: Progress,
) -> list[list[Example]]:
    """All epochs end to end. Each cuts the texts afresh, unless a teacher has to label them."""

    def tagged() -> list[Corpus]:
        return [_sample(corpora[name], share, random) for name, share in recipe.shares.items()]

    windows: list[list[Example]] = []
    epoch: list[list[Example]] = []
    for _ in range(recipe.epochs):
        if teacher is None:
            gold = (lesson.example for lesson in lessons(maker, tagged(), random, progress))
            epoch = [[example] for example in gold if example]
        elif not epoch:
            size, start = recipe.plain_words, recipe.first_paragraph
            plain = Corpus(plain_texts(maker.lexicon, corpora["masc"], size, start, random))
            epoch = list(
                taught(teacher, maker, lessons(maker, [*tagged(), plain], random, progress))
            )
        windows += random.sample(epoch, len(epoch))
    return windows


def lessons(
    maker: ExampleMaker, corpora: Sequence[Corpus], random: Random, progress: Progress
) -> Iterator[Lesson]:
    done, total = 0, sum(len(text.text) for corpus in corpora for text in corpus.texts)
    for corpus in corpora:
        for text in corpus.texts:
            yield from maker.lessons(text, corpus, random)
            done += len(text.text)
            progress("Preparing text", done, total)


def _sample(corpus: Corpus, share: float, random: Random) -> Corpus:
    return replace(corpus, texts=random.sample(corpus.texts, round(share * len(corpus.texts))))
