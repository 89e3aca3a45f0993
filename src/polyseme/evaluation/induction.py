"""Scoring sense induction on words whose uses have gold senses."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from importlib.metadata import version
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array, eye_array
from sklearn.base import clone

from polyseme.corpora.files import StrPath
from polyseme.errors import InputError
from polyseme.evaluation.induction_data import Item, Sample, load_sample
from polyseme.evaluation.induction_report import InductionReport, InductionResult, check_plot
from polyseme.evaluation.induction_scores import (
    Answers,
    cluster_scores,
    official_score,
    supervised_score,
)
from polyseme.induction import SenseInducer, Use
from polyseme.induction.runs import assign_all, fit_all

_OPTIONS = {"senses": int, "distance": float, "min_share": float, "seed": int}


def evaluate_induction(
    data: StrPath | Sample,
    gold: StrPath | None = None,
    *,
    methods: Iterable[str] = ("contextual",),
    model: str | Path = "default",
    training: Mapping[str, Sequence[Use]] | None = None,
    plot: StrPath | None = None,
    encoding: str | None = None,
    threads: int | None = None,
    progress: Callable[[int], None] | None = None,
) -> InductionReport:
    """Score methods, such as ``lda,senses=4``, beside the one-cluster and one-per-use baselines.

    Senses are induced from the data's own uses, or from each word's uses in `training`. A word
    with too few uses to induce from counts as having one sense.
    """
    inducers = {name: _inducer(name, model, threads) for name in methods}
    if plot:
        check_plot(plot)
    sample = data if isinstance(data, Sample) else load_sample(data, gold, encoding)
    if not (items := sample.items):
        raise InputError(f"{sample.path} has no use with a sense")
    runs = {name: _answers(each, items, training, progress) for name, each in inducers.items()}
    baselines = {
        "one cluster": [_one_cluster(item) for item in items.values()],
        "one per use": [
            Answers(item.gold, eye_array(len(item.gold), format="csr")) for item in items.values()
        ],
    }
    settings = {
        "data": str(sample.path),
        "words": len(items),
        "uses": sum(len(item.uses) for item in items.values()),
        "note": sample.note,
        "model": str(model) if any(i.method == "contextual" for i in inducers.values()) else None,
        "polyseme": version("polyseme"),
    }
    report = InductionReport(
        settings,
        [_result(name, items, answers) for name, answers in runs.items()],
        [_result(name, items, answers) for name, answers in baselines.items()],
    )
    if plot:
        report.plot(plot)
    return report


def _inducer(method: str, model: str | Path, threads: int | None) -> SenseInducer:
    name, *settings = method.split(",")
    inducer = SenseInducer("", name, model=model, threads=threads)
    for setting in settings:
        option, _, value = setting.replace("min-share", "min_share").partition("=")
        try:
            inducer.set_params(**{option: _OPTIONS[option](value)})
        except (KeyError, ValueError):
            known = f"write option=number, with {', '.join(_OPTIONS)}"
            raise InputError(f"{setting!r} is no option of {name}; {known}") from None
    inducer.check_options()
    return inducer


def _answers(
    template: SenseInducer,
    items: Mapping[str, Item],
    training: Mapping[str, Sequence[Use]] | None,
    progress: Callable[[int], None] | None,
) -> list[Answers]:
    jobs = {
        name: (clone(template).set_params(word=item.word), uses)
        for name, item in items.items()
        if len(uses := item.uses if training is None else training.get(item.word, ()))
        >= template.fewest_uses
    }
    done = fit_all(list(jobs.values()), template.threads, progress)
    if training is not None:
        done = assign_all((inducer, items[name].uses) for name, (inducer, _) in jobs.items())
    weights = {name: each.weights.astype(np.float64) for name, each in zip(jobs, done, strict=True)}
    return [
        Answers(item.gold, csr_array(weights[name])) if name in weights else _one_cluster(item)
        for name, item in items.items()
    ]


def _one_cluster(item: Item) -> Answers:
    return Answers(item.gold, csr_array(np.ones((len(item.gold), 1))))


def _result(method: str, items: Mapping[str, Item], answers: list[Answers]) -> InductionResult:
    splits = [item.official for item in items.values()]
    # Where a task has one test set, senses are counted among its uses, as Yao and Van Durme do.
    counts = {
        name: word.sense_counts(own[0].scored if len(own) == 1 else slice(None))
        for name, word, own in zip(items, answers, splits, strict=True)
    }
    v_measure, paired_f, b_cubed = cluster_scores(answers)
    induced, gold = np.array(list(counts.values())).T
    return InductionResult(
        method=method,
        v_measure=v_measure,
        paired_f=paired_f,
        geometric_mean=(v_measure * paired_f) ** 0.5,
        b_cubed=b_cubed,
        supervised=supervised_score(answers),
        supervised_official=official_score(answers, splits) if all(splits) else None,
        senses=float(induced.mean()),
        gold_senses=float(gold.mean()),
        sense_count_error=float(np.abs(induced - gold).mean()),
        sense_counts=counts,
    )
