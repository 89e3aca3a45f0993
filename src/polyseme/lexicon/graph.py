"""Follows relations between synsets and between senses, by index."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import zip_longest

import numpy as np
from numpy.typing import NDArray

from polyseme.lexicon.arrays import Arrays
from polyseme.lexicon.relations import RELATIONS, relation_codes
from polyseme.lexicon.tables import gather


class Graph:
    """A link between two senses also counts as one between their synsets."""

    def __init__(
        self, arrays: Arrays, own: Sequence[str] = (), kinds: NDArray[np.uint8] | None = None
    ) -> None:
        """`kinds` gives each link's place among the inventory's `own` relations, from 1."""
        self._own = {name: kind for kind, name in enumerate(own, 1)}
        self._own_names = ("", *own)
        self._kind = b"" if kinds is None else kinds.data
        self._arrays = arrays
        self._start = arrays.link_start.data
        self._relation = arrays.link_relation.data
        self._target = arrays.link_target.data

    def relation_names(self, synset: int) -> list[str]:
        """The relations that lead out of `synset`."""
        first, end = self._start[synset], self._start[synset + 1]
        pairs = zip_longest(self._relation[first:end], self._kind[first:end], fillvalue=0)
        return list({self._own_names[kind] or RELATIONS[code]: None for code, kind in pairs})

    def named_links(self, synset: int, name: str) -> Sequence[int]:
        """The places in the `link_*` arrays of one relation of `synset`."""
        if kind := self._own.get(name):
            links = range(self._start[synset], self._start[synset + 1])
            return [link for link in links if self._kind[link] == kind]
        return range(*self.links(synset, relation_codes(name, self._own)))

    def links(self, synset: int, codes: range) -> tuple[int, int]:
        """Where these relations of `synset` start and end in the `link_*` arrays."""
        relation = self._relation
        first, end = self._start[synset], self._start[synset + 1]
        # Hypernyms come first and are asked for most, so they skip one search.
        if codes.start:
            first = bisect_left(relation, codes.start, first, end)
        return first, bisect_left(relation, codes.stop, first, end)

    def neighbours(self, synset: int, name: str) -> list[int]:
        if name in self._own:
            return list({self._target[link]: None for link in self.named_links(synset, name)})
        first, end = self.links(synset, relation_codes(name, self._own))
        return list(dict.fromkeys(self._target[first:end]))

    def closure(self, synset: int, name: str) -> list[int]:
        """Every other synset that the relation reaches, nearest first."""
        seen = {synset}
        queue = [synset]
        if name in self._own:
            for source in queue:
                queue += (target for target in self.neighbours(source, name) if target not in seen)
                seen.update(queue[len(seen) :])
            return queue[1:]
        codes, targets = relation_codes(name, self._own), self._target
        for source in queue:
            link, end = self.links(source, codes)
            # Most runs hold one link or none, for which a slice costs more than this loop.
            while link < end:
                if (target := targets[link]) not in seen:
                    seen.add(target)
                    queue.append(target)
                link += 1
        return queue[1:]

    def paths_from_roots(self, synset: int, below: Sequence[int] = ()) -> list[list[int]]:
        path = [synset, *below]
        parents = [parent for parent in self.neighbours(synset, "broader") if parent not in path]
        return [full for parent in parents for full in self.paths_from_roots(parent, path)] or [
            path
        ]

    def below(self, synset: int) -> NDArray[np.intp]:
        """The closure under "narrower" as a sorted array, found a level at a time."""
        arrays, codes = self._arrays, relation_codes("narrower")
        seen = np.zeros(len(arrays.synset_pos), np.bool_)
        level = np.array([synset], np.int32)
        while len(level):
            seen[level] = True
            links, _ = gather(arrays.link_start, level)
            targets = arrays.link_target[links[_within(arrays.link_relation[links], codes)]]
            level = targets[~seen[targets]]
        seen[synset] = False
        return np.flatnonzero(seen)

    def edges(self, name: str) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        arrays = self._arrays
        if name in self._own:
            links = np.flatnonzero(np.asarray(self._kind) == self._own[name])
        else:
            links = np.flatnonzero(_within(arrays.link_relation, relation_codes(name, self._own)))
        sources = np.searchsorted(arrays.link_start, links, side="right") - 1
        count = len(arrays.synset_pos)
        pairs = np.unique(sources * count + arrays.link_target[links])
        return pairs // count, pairs % count


def _within(relations: NDArray[np.uint8], codes: range) -> NDArray[np.bool_]:
    return (relations >= codes.start) & (relations < codes.stop)
