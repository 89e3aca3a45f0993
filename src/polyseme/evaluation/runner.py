"""Evaluating methods: read the data, train if asked, tag, and judge the answers."""

from collections.abc import Iterable
from importlib.metadata import version
from pathlib import Path
from typing import Any

from polyseme.analysis.analyser import Progress
from polyseme.corpora.examples import Example
from polyseme.corpora.files import StrPath
from polyseme.corpora.wordnets import WordnetName
from polyseme.errors import InputError
from polyseme.evaluation.answers import run_tagger
from polyseme.evaluation.benchmark import Benchmark, load_benchmark
from polyseme.evaluation.grouping import find_grouping, sense_of
from polyseme.evaluation.other_wordnets import converted
from polyseme.evaluation.report import FIRST_SENSE, Report
from polyseme.evaluation.results import comparisons, result_of
from polyseme.evaluation.scores import CALIBRATION_BINS, RESAMPLES, SEED
from polyseme.evaluation.standard import Standard
from polyseme.methods import Method, find_method
from polyseme.methods.baselines import FirstSense
from polyseme.methods.traits import describe, learns_from_examples
from polyseme.tagger import Tagger
from polyseme.tagger.languages import model_for
from polyseme.tagger.pipeline import Fallback, Ties

_Named = str | Path | Method


def evaluate(
    data: StrPath,
    gold: StrPath | None = None,
    *,
    methods: _Named | Iterable[_Named] = ("neural",),
    model: str | Path = "default",
    wordnet: WordnetName = None,
    language: str | None = None,
    raw: bool = False,
    train: StrPath | None = None,
    sense_map: StrPath | None = None,
    fallback: Fallback = "first-sense",
    ties: Ties = "first",
    min_confidence: float = 0.0,
    threads: int | None = None,
    encoding: str | None = None,
    progress: Progress | None = None,
) -> Report:
    """Score each method on `data`, beside a baseline and against each other.

    Args:
        data: A corpus's name, unified-framework XML, SemCor, a lexical sample or JSON Lines cases.
        gold: The key file, if it is not beside `data`.
        methods: Names with any options, saved methods' folders, or `Method` objects.
        wordnet: With `language`, as for `Tagger`. Keys with no counterpart in it are left out.
        raw: Whether methods see the plain text alone, as they always do with cases.
        train: Data in any of those formats, on which supervised methods are trained first.
        sense_map: "supersense", "coarse" or a file. An answer in a gold sense's group is right.

    The baseline ignores `fallback`, `ties` and `min_confidence`, which are as for `Tagger`.
    """
    chosen = _by_name([methods] if isinstance(methods, _Named) else methods)
    tagger = Tagger(
        model=model,
        min_confidence=min_confidence,
        threads=threads,
        fallback=fallback,
        ties=ties,
        wordnet=wordnet,
        language=language,
    )
    lexicon = tagger.lexicon
    benchmark = whole = load_benchmark(data, gold, encoding)
    if not lexicon.is_wordnet:
        if train or sense_map or whole.kind == "lexical-sample":
            raise InputError("--train, --sense-map and lexical samples are for WordNet 3.0")
        benchmark = converted(whole, lexicon)
    elif whole.kind != "lexical-sample" and any(
        "%" not in key for target in whole.targets for key in target.keys
    ):
        raise InputError(f"expected sense keys for {whole.path}; for synset ids, give --language")
    raw = raw or benchmark.kind == "cases"
    labels = {key for target in benchmark.targets for key in target.keys}
    grouping = find_grouping(sense_map, labels, encoding) if lexicon.is_wordnet else str
    training = None if train is None else load_benchmark(train, encoding=encoding)
    standard = Standard(benchmark, training, grouping, lexicon)
    if training:
        _check_training(training, standard, chosen.values())
        chosen = {name: _trained(method, training, model) for name, method in chosen.items()}
    if standard.is_sample and sense_map is None and not any(map(sense_of, labels)):
        _check_have_labels(chosen, benchmark)

    runs = {}
    for name, method in chosen.items():
        tagger.method = method
        runs[name] = run_tagger(tagger, benchmark, raw, progress)
    if standard.own_labels:
        baseline_name = f"most frequent sense in the {'training' if training else 'test'} data"
        guesses = standard.most_frequent()
    else:
        baseline_name = FIRST_SENSE
        first_sense = Tagger(FirstSense(), model, threads=threads, wordnet=lexicon)
        guesses = run_tagger(first_sense, benchmark, raw, progress).labels
    baseline = standard.outcomes(guesses)

    settings: dict[str, object] = {
        "data": str(benchmark.path),
        "gold": str(benchmark.gold) if benchmark.gold else None,
        "train": str(training.path) if training else None,
        "sense_map": None if sense_map is None else str(sense_map),
        "baseline": baseline_name,
        "instances_without_keys": benchmark.instances_without_keys,
        "keys_without_instances": benchmark.keys_without_instances,
        "keys_not_in_wordnet": sum(each.unknown_keys for each in standard.gold),
        "instances_not_converted": len(whole.targets) - len(benchmark.targets),
        "raw": raw,
        "model": str(model_for(model, lexicon)),
        "fallback": fallback,
        "ties": ties,
        "min_confidence": min_confidence,
        "wordnet": lexicon.name,
        "bootstrap_resamples": RESAMPLES,
        "bootstrap_seed": SEED,
        "calibration_bins": CALIBRATION_BINS,
        "polyseme": version("polyseme"),
    }
    results = [result_of(name, run, standard, baseline) for name, run in runs.items()]
    return Report(settings, results, list(comparisons(runs, standard)))


def _by_name(methods: Iterable[_Named]) -> dict[str, Method]:
    """Objects that describe themselves alike, such as two trained classifiers, get numbers."""
    named: dict[str, Method] = {}
    for number, method in enumerate(methods, 1):
        found, name = find_method(method), describe(method)
        named[f"{name} ({number})" if name in named and found is method else name] = found
    return named


def _check_training(training: Benchmark, standard: Standard, methods: Iterable[Method]) -> None:
    if standard.is_sample:
        if not any(standard.most_frequent()):
            raise InputError(f"{training.path} has none of the test data's words")
    elif not any(map(learns_from_examples, methods)):
        raise InputError("--train is for supervised methods, such as --method svm")


def _trained(method: Method, training: Benchmark, model: str | Path) -> Method:
    if not learns_from_examples(method):
        return method
    examples = [
        Example(passage, target.start, target.end, target.keys, target.lemma, target.pos)
        for passage, targets in training.examples
        for target in targets
        if target.keys
    ]
    learner: Any = method
    trained: Method = learner.fit(examples, model=model)
    return trained


def _check_have_labels(methods: dict[str, Method], benchmark: Benchmark) -> None:
    for name, method in methods.items():
        if not method.labels:
            raise InputError(
                f"{name} answers with WordNet's senses, and {benchmark.path} has other labels; "
                "use a supervised method with --train, or give a --sense-map"
            )
