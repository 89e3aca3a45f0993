"""Running methods over a benchmark and judging their answers."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from importlib.metadata import version
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from polyseme.corpora.files import StrPath
from polyseme.evaluation.benchmark import Benchmark, Target, load_benchmark
from polyseme.evaluation.report import Report, Result
from polyseme.evaluation.scores import (
    CALIBRATION_BINS,
    RESAMPLES,
    SEED,
    Outcome,
    Score,
    calibration_error,
    score,
)
from polyseme.lexicon import Sense, wordnet
from polyseme.tagger import Tagger
from polyseme.text.document import Word
from polyseme.text.passage import Passage

BASELINE = "first-sense"
DEVELOPMENT_SET = "semeval2007"

_POS_NAMES = {"n": "nouns", "v": "verbs", "a": "adjectives", "r": "adverbs"}


class _Judgement(NamedTuple):
    outcome: Outcome
    confidence: float | None


def evaluate(
    data: StrPath,
    gold: StrPath | None = None,
    *,
    methods: Iterable[str] = ("neural",),
    model: str | Path = "default",
    raw: bool = False,
    min_confidence: float = 0.0,
    threads: int | None = None,
    encoding: str | None = None,
    progress: Callable[[int], None] | None = None,
) -> Report:
    """Score each method on `data`, beside the first-sense baseline.

    `data` is a test set's name, unified-framework XML, or JSON Lines cases. With `raw`, which
    cases always are, methods see the plain text alone. The baseline ignores `min_confidence`.
    """
    taggers = {
        method: Tagger(method=method, model=model, min_confidence=min_confidence, threads=threads)
        for method in methods
    }
    benchmark = load_benchmark(data, gold, encoding)
    raw = raw or benchmark.gold is None
    first_sense = Tagger(method=BASELINE, model=model, threads=threads)
    baseline = list(_judge(first_sense, benchmark, raw, progress))
    targets = [target for example in benchmark.examples for target in example.targets]
    results = [
        _result(method, targets, list(_judge(tagger, benchmark, raw, progress)), baseline)
        for method, tagger in taggers.items()
    ]
    settings: dict[str, object] = {
        "data": str(benchmark.path),
        "gold": str(benchmark.gold) if benchmark.gold else None,
        "instances_without_keys": benchmark.instances_without_keys,
        "keys_without_instances": benchmark.keys_without_instances,
        "keys_not_in_wordnet": sum(len(t.keys) - len(_gold_senses(t)) for t in targets),
        "raw": raw,
        "model": str(model),
        "min_confidence": min_confidence,
        "wordnet": wordnet().name,
        "bootstrap_resamples": RESAMPLES,
        "bootstrap_seed": SEED,
        "calibration_bins": CALIBRATION_BINS,
        "polyseme": version("polyseme"),
    }
    return Report(settings, results)


def _judge(
    tagger: Tagger, benchmark: Benchmark, raw: bool, progress: Callable[[int], None] | None
) -> Iterator[_Judgement]:
    passages = (Passage(passage.text) if raw else passage for passage, _ in benchmark.examples)
    documents = tagger.pipe(passages, progress=progress)
    for example, document in zip(benchmark.examples, documents, strict=True):
        words = list(document.words)
        for target in example.targets:
            word = _answer(target, words)
            if word is None:
                yield _Judgement(Outcome.UNANSWERED if target.keys else Outcome.RIGHT, None)
            else:
                right = word.sense in _gold_senses(target)
                yield _Judgement(Outcome.RIGHT if right else Outcome.WRONG, word.confidence)


def _answer(target: Target, words: Sequence[Word]) -> Word | None:
    """Return the word that covers most of the target, chosen without looking at its keys."""
    first = bisect_right(words, target.start, key=attrgetter("end"))
    last = bisect_left(words, target.end, key=attrgetter("start"))
    return max(
        words[first:last],
        key=lambda word: min(word.end, target.end) - max(word.start, target.start),
        default=None,
    )


def _gold_senses(target: Target) -> list[Sense]:
    lexicon = wordnet()
    return [lexicon.sense(key) for key in target.keys if lexicon.sense_index(key) is not None]


def _result(
    method: str, targets: list[Target], judged: list[_Judgement], baseline: list[_Judgement]
) -> Result:
    def score_of(indices: Sequence[int]) -> Score:
        return score([judged[i].outcome for i in indices], [baseline[i].outcome for i in indices])

    def scores_by(group_of: Callable[[Target], str | None]) -> dict[str, Score]:
        groups = defaultdict(list)
        for index, target in enumerate(targets):
            groups[group_of(target)].append(index)
        return {name: score_of(indices) for name, indices in groups.items() if name is not None}

    by_set = scores_by(attrgetter("subset"))
    if DEVELOPMENT_SET in by_set and len(by_set) > 1:
        held_out = [i for i, target in enumerate(targets) if target.subset != DEVELOPMENT_SET]
        by_set[f"without {DEVELOPMENT_SET}"] = score_of(held_out)
    by_pos = scores_by(_pos_name)
    answers = [(each.confidence, each.outcome) for each in judged if each.confidence is not None]
    return Result(
        method,
        overall=score_of(range(len(targets))),
        by_set=by_set,
        by_pos={name: by_pos[name] for name in _POS_NAMES.values() if name in by_pos},
        by_rank=dict(sorted(scores_by(_rank_name).items())),
        calibration_error=calibration_error(
            [confidence for confidence, _ in answers],
            [outcome is Outcome.RIGHT for _, outcome in answers],
        ),
    )


def _pos_name(target: Target) -> str | None:
    senses = _gold_senses(target)
    return _POS_NAMES[senses[0].pos] if senses else None


def _rank_name(target: Target) -> str | None:
    ranks = [sense.rank for sense in _gold_senses(target)]
    if not ranks:
        return None
    return "first senses" if 1 in ranks else "non-first senses"
