"""From methods' answers to their scores, overall and for each kind of target."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations
from statistics import fmean

from polyseme.evaluation.answers import Run
from polyseme.evaluation.report import Comparison, Result
from polyseme.evaluation.scores import Outcome, Score, calibration_error, p_value, score
from polyseme.evaluation.standard import Standard

DEVELOPMENT_SET = "semeval2007"

_POS_NAMES = {"n": "nouns", "v": "verbs", "a": "adjectives", "r": "adverbs"}
_RANK_NAMES = {True: "first senses", False: "non-first senses", None: None}


def result_of(method: str, run: Run, standard: Standard, baseline: Sequence[Outcome]) -> Result:
    targets, gold, outcomes = standard.targets, standard.gold, standard.outcomes(run.labels)

    def score_of(indices: Sequence[int]) -> Score:
        return score([outcomes[i] for i in indices], [baseline[i] for i in indices])

    def scores_by(names: Iterable[str | None]) -> dict[str, Score]:
        groups = defaultdict(list)
        for index, name in enumerate(names):
            groups[name].append(index)
        return {name: score_of(indices) for name, indices in groups.items() if name is not None}

    by_set = scores_by(target.subset for target in targets)
    if DEVELOPMENT_SET in by_set and len(by_set) > 1:
        held_out = [i for i, target in enumerate(targets) if target.subset != DEVELOPMENT_SET]
        by_set[f"without {DEVELOPMENT_SET}"] = score_of(held_out)
    by_pos = scores_by(_POS_NAMES.get(each.pos or "") for each in gold)
    chances = {i: each.chance for i, each in enumerate(gold) if each.chance is not None}
    attempted = [chance for i, chance in chances.items() if run.answers[i]]
    given = [(a, outcome) for a, outcome in zip(run.answers, outcomes, strict=True) if a]
    return Result(
        method,
        overall=score(outcomes, baseline),
        by_set=by_set,
        by_pos={name: by_pos[name] for name in _POS_NAMES.values() if name in by_pos},
        by_rank=dict(sorted(scores_by(_RANK_NAMES[each.is_first] for each in gold).items())),
        calibration_error=calibration_error(
            [answer.confidence for answer, _ in given],
            [outcome is Outcome.RIGHT for _, outcome in given],
        ),
        by_word=scores_by(target.item for target in targets) if standard.is_sample else {},
        ambiguous=score_of(list(chances)) if chances else None,
        coverage=100 * len(attempted) / len(chances) if chances else None,
        random_precision=100 * fmean(attempted) if attempted else None,
        fallback_share=100 * sum(answer.fallback for answer, _ in given) / len(targets),
        targets_per_second=len(targets) / run.seconds,
    )


def comparisons(runs: Mapping[str, Run], standard: Standard) -> Iterator[Comparison]:
    """Each pair of methods, in the order given."""
    outcomes = {method: standard.outcomes(run.labels) for method, run in runs.items()}
    for first, second in combinations(outcomes, 2):
        pair = outcomes[first], outcomes[second]
        paired = score(*pair)
        difference = paired.f1 - paired.baseline_f1
        yield Comparison(first, second, difference, paired.gain_interval, p_value(*pair))
