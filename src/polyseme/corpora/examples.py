"""A word in its text with the right sense, which is what a supervised method learns from."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from polyseme.text.passage import Passage


class Example(NamedTuple):
    text: str | Passage
    """A passage brings its parse along, if it has one."""
    start: int
    end: int
    labels: str | Sequence[str]
    """The sense, or several that are all right: WordNet's sense keys, or any other names."""
    lemma: str | None = None
    """Which word this is a form of. By default it is worked out from the forms."""
    pos: str | None = None
    """One of ``n v a r``, where the word's other parts of speech are not meant."""


def keyed_examples(
    passages: Iterable[Passage], keys: Mapping[str, Sequence[str]]
) -> Iterator[Example]:
    """An example for each token whose id has labels in `keys`."""
    for passage in passages:
        for token in passage.tokens or ():
            if labels := keys.get(token.id or ""):
                yield Example(passage, token.start, token.end, labels, token.lemma, token.pos)
