"""Words' uses with gold senses: any lexical sample, or a SemEval induction task's folder."""

from dataclasses import dataclass, field
from difflib import SequenceMatcher
from itertools import groupby
from operator import attrgetter
from pathlib import Path

import numpy as np

from polyseme.corpora.files import StrPath
from polyseme.corpora.induction_tasks import UnmarkedInstance, read_archived_keys, read_semeval2010
from polyseme.corpora.sample_keys import NOT_SENSES, key_of, read_sample_keys
from polyseme.errors import InputError
from polyseme.evaluation.benchmark import load_benchmark
from polyseme.evaluation.induction_scores import Split
from polyseme.induction.uses import Use, find_uses
from polyseme.resources.catalog import locate
from polyseme.text.tokens import token_spans

_TRAINING_2007 = "training_data4.data.gz"
_TEST_2007 = "english-lexical-sample.test.xml.gz"
_NOUN_CONTEXTS_2007 = 15_852
_TEST_2010 = "test_data.tar.gz"


@dataclass
class Item:
    """One word's uses."""

    word: str
    uses: list[Use] = field(default_factory=list)
    gold: list[tuple[str, ...]] = field(default_factory=list)
    official: list[Split] = field(default_factory=list)


@dataclass(frozen=True)
class Sample:
    path: Path
    items: dict[str, Item]
    """By a name such as ``bank.n``."""
    note: str | None = None


def load_sample(data: StrPath, gold: StrPath | None = None, encoding: str | None = None) -> Sample:
    path = locate(data)
    for marker, load in ((_TRAINING_2007, _semeval2007), (_TEST_2010, _semeval2010)):
        if (path / marker).is_file():
            if gold:
                raise InputError(f"--gold is for a file; {path} holds its own keys")
            return load(path)
    return _lexical_sample(path, gold, encoding)


def _lexical_sample(path: Path, gold: StrPath | None = None, encoding: str | None = None) -> Sample:
    benchmark = load_benchmark(path, gold, encoding)
    if benchmark.kind != "lexical-sample":
        raise InputError(f"induction is scored on a lexical sample, and {path} is not one")
    items: dict[str, Item] = {}
    for number, (passage, targets) in enumerate(benchmark.examples):
        for target in targets:
            if labels := tuple(key for key in target.keys if key not in NOT_SENSES):
                item = items.setdefault(target.item, Item(target.lemma or target.item))
                item.uses.append(Use.at(passage.text, target.start, target.end, number))
                item.gold.append(labels)
    left = len(benchmark.targets) - sum(len(item.uses) for item in items.values())
    return Sample(path, items, f"{left} uses labelled only U or P are left out" if left else None)


def _semeval2007(folder: Path) -> Sample:
    """The nouns, whose training and test uses are clustered together as in Task 2."""
    training, test = (_lexical_sample(folder / name).items for name in (_TRAINING_2007, _TEST_2007))
    items = {}
    for name in sorted(name for name in training.keys() & test.keys() if name.endswith(".n")):
        first, second = training[name], test[name]
        maps = np.arange(len(first.uses) + len(second.uses)) < len(first.uses)
        uses, gold = first.uses + second.uses, first.gold + second.gold
        items[name] = Item(first.word, uses, gold, [Split(maps, ~maps)])
    found = sum(len(item.uses) for item in items.values())
    note = (
        f"a subset, {found:,} of the task's {_NOUN_CONTEXTS_2007:,} noun contexts,"
        " so not comparable with published scores"
    )
    return Sample(folder, items, note)


def _semeval2010(folder: Path) -> Sample:
    gold = read_sample_keys(folder / "all.key")
    splits = read_archived_keys(folder / "splits-and-baselines.tar.gz", "*/80_20/all/test.*.key")
    items = {}
    for name, group in groupby(read_semeval2010(folder / _TEST_2010), attrgetter("item")):
        instances = [each for each in group if key_of(name, each.id) in gold]
        word = name.rpartition(".")[0]
        tested = [
            np.array([each.id in split.get(name, ()) for each in instances])
            for split in splits.values()
        ]
        items[name] = Item(
            word,
            _marked(word, instances),
            [gold[key_of(name, each.id)] for each in instances],
            [Split(~scored, scored) for scored in tested],
        )
    return Sample(folder, items, "senses are induced from the test contexts alone")


def _marked(word: str, instances: list[UnmarkedInstance]) -> list[Use]:
    """The first form of the word in each sentence, or else the token that is most like it."""
    found = find_uses([word], [each.sentence for each in instances])[word]
    spans = {use.document: (use.start, use.end) for use in reversed(found)}
    uses = []
    for number, (_, _, before, sentence, after) in enumerate(instances):
        start, end = spans.get(number) or _most_alike(word, sentence)
        offset = len(before) + 1
        uses.append(Use.at(f"{before} {sentence} {after}", offset + start, offset + end, number))
    return uses


def _most_alike(word: str, sentence: str) -> tuple[int, int]:
    return max(
        token_spans(sentence),
        key=lambda span: SequenceMatcher(None, word, sentence[slice(*span)].lower()).ratio(),
        default=(0, 0),
    )
