"""``polyseme classify``"""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Any, Literal, get_args

import typer

from polyseme.cli import options
from polyseme.cli.output import format_for, terminal_width, write_results
from polyseme.cli.progress import ProgressBar
from polyseme.corpora.folders import read_labelled
from polyseme.corpora.inputs import InputOptions
from polyseme.errors import InputError, NotFoundError
from polyseme.text.passage import Passage

if TYPE_CHECKING:
    from polyseme.classify.base import TextClassifier

classify = typer.Typer(help="Sort documents into classes, from very few labels.")

_LINEAR = ("terms", "concepts", "both")
_CLASSIFIERS = ("default", "generative", *_LINEAR)
_WHERE_LABELS_GO = "give each a 'label' field, name another with --label-column, or use folders"

_Format = Literal["table", "jsonl"]
_Saved = Annotated[str, typer.Argument(metavar="DIR", help="The folder that train wrote.")]
_Inputs = Annotated[
    list[str] | None,
    typer.Option(
        "--input", "-i", metavar="PATH", help="A file, or a folder per class. Repeatable."
    ),
]
_LabelColumn = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="The column or JSON field with the label, if not 'label'."),
]
_Cache = Annotated[bool, typer.Option(help="Whether to keep tagged documents for the next run.")]


@classify.command("train")
def train(
    output: Annotated[
        str, typer.Option("--output", "-o", metavar="DIR", help="A new folder for the classifier.")
    ],
    inputs: _Inputs = None,
    unlabelled: Annotated[
        list[str] | None,
        typer.Option(metavar="PATH", help="More documents of the same kinds. Repeatable."),
    ] = None,
    method: Annotated[
        str, typer.Option(metavar="NAME", help=f"{', '.join(_CLASSIFIERS)}; or a --mapping.")
    ] = "default",
    mapping: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="The method of `tag` that maps words to concepts."),
    ] = None,
    hypernyms: Annotated[
        int | None, typer.Option(min=0, help="For concepts and both: levels of broader concepts.")
    ] = None,
    max_concepts: Annotated[
        int | None, typer.Option(min=1, help="For concepts and both: keep only the most telling.")
    ] = None,
    label_names: Annotated[
        bool, typer.Option(help="Whether the default classifier reads the labels as words.")
    ] = True,
    model: options.Model = "default",
    lines: options.Lines = False,
    column: options.Column = None,
    label_column: _LabelColumn = None,
    input_format: options.Format = None,
    encoding: options.Encoding = None,
    cache: _Cache = True,
    threads: options.Threads = None,
) -> None:
    """Learn from labelled documents, and from unlabelled ones if there are any."""
    from polyseme.classify.labels import Labels
    from polyseme.methods.saved import check_free

    check_free(output)
    classifier = _classifier(method, mapping, label_names, hypernyms, max_concepts)
    classifier.set_params(model=model, cache=cache, threads=threads)
    if unlabelled and method in _LINEAR:
        raise InputError(f"--method {method} cannot use --unlabelled; default and generative can")
    input_options = InputOptions(input_format, lines, column, encoding, label_column)
    passages = list(_documents(inputs, input_options))
    labels = [passage.label for passage in passages]
    if not any(labels):
        raise InputError(f"no document has a label; {_WHERE_LABELS_GO}")
    if listed := next((label for label in labels if label and label.startswith('["')), None):
        raise InputError(f"a document has one label, not a list such as {listed:.60}")
    labelled = len(Labels.of(labels, len(labels)).rows)  # Fails now, rather than after tagging.
    more = list(_documents(unlabelled, input_options)) if unlabelled else []
    texts = [passage.text for passage in (*passages, *more)]
    with ProgressBar("characters", sum(map(len, texts))) as bar:
        readings = classifier.read(texts, bar.advance)
        classifier.fit(readings, labels + [None] * len(more)).save(output)
    counts = f"{labelled:,} labelled and {len(texts) - labelled:,} unlabelled documents"
    typer.echo(f"polyseme: learned {len(classifier.classes_):,} classes from {counts}", err=True)


@classify.command("predict")
def predict(
    folder: _Saved,
    text: options.Text = None,
    inputs: _Inputs = None,
    output: options.Output = None,
    output_format: Annotated[_Format | None, options.format_option(get_args(_Format))] = None,
    explain: Annotated[
        bool, typer.Option("--explain", help="Show the concepts that decided each label.")
    ] = False,
    lines: options.Lines = False,
    column: options.Column = None,
    input_format: options.Format = None,
    encoding: options.Encoding = None,
    cache: _Cache = True,
    threads: options.Threads = None,
) -> None:
    """Label each document."""
    from polyseme.classify.predictions import json_lines, predictions, table
    from polyseme.classify.saved import load_classifier

    input_options = InputOptions(input_format, lines, column, encoding)
    passages = (
        _documents(inputs, input_options)
        if text is None
        else options.input_passages(text, inputs, input_options)
    )
    classifier = load_classifier(folder, cache=cache, threads=threads)
    with ProgressBar("characters", wanted=text is None) as bar:
        predicted = predictions(classifier, passages, explain, bar.advance)
        as_json = (output_format or format_for(output, get_args(_Format))) == "jsonl"
        chunks = (
            json_lines(predicted) if as_json else table(predicted, explain, terminal_width(output))
        )
        write_results(chunks, output, inputs=inputs or [], before_terminal_output=bar.close)


@classify.command("eval")
def evaluate(
    folder: _Saved,
    inputs: _Inputs = None,
    as_json: Annotated[bool, typer.Option("--json", help="Write JSON, not a table.")] = False,
    lines: options.Lines = False,
    column: options.Column = None,
    label_column: _LabelColumn = None,
    input_format: options.Format = None,
    encoding: options.Encoding = None,
    cache: _Cache = True,
    threads: options.Threads = None,
) -> None:
    """Score a classifier on labelled documents."""
    from polyseme.classify.predictions import predictions
    from polyseme.classify.saved import load_classifier
    from polyseme.evaluation.classification import score_labels

    classifier = load_classifier(folder, cache=cache, threads=threads)
    input_options = InputOptions(input_format, lines, column, encoding, label_column)
    passages = list(_documents(inputs, input_options))
    if not passages:
        raise InputError("there are no documents to score")
    if bare := next((passage for passage in passages if passage.label is None), None):
        raise InputError(f"document {bare.id} has no label; {_WHERE_LABELS_GO}")
    with ProgressBar("characters", sum(len(passage.text) for passage in passages)) as bar:
        given = [str(each.label) for each in predictions(classifier, passages, False, bar.advance)]
    gold = [str(passage.label) for passage in passages]
    report = score_labels(gold, given, map(str, classifier.classes_))
    write_results([f"{report.to_json() if as_json else report}\n"])


def _documents(inputs: list[str] | None, input_options: InputOptions) -> Iterator[Passage]:
    return read_labelled(options.input_paths(inputs), input_options)


def _classifier(
    method: str,
    mapping: str | None,
    label_names: bool,
    hypernyms: int | None,
    max_concepts: int | None,
) -> "TextClassifier":
    from polyseme.classify.default import ConceptClassifier
    from polyseme.classify.generative import GenerativeClassifier
    from polyseme.classify.vectorizer import LinearClassifier
    from polyseme.methods import find_method

    if method not in _CLASSIFIERS and mapping:
        raise InputError(f"with --mapping, --method is one of {', '.join(_CLASSIFIERS)}")
    if method not in ("concepts", "both") and (hypernyms or max_concepts):
        raise InputError("--hypernyms and --max-concepts are for --method concepts and both")
    mapping = mapping or ("neural" if method in _CLASSIFIERS else method)
    try:
        find_method(mapping)
    except NotFoundError as error:
        others = f"; or a classifier: {', '.join(_CLASSIFIERS)}" if mapping == method else ""
        raise NotFoundError(f"{error}{others}") from None
    if method in _LINEAR:
        kinds: Any = method
        return LinearClassifier(
            kinds, hypernyms=hypernyms or 0, max_concepts=max_concepts, mapping=mapping
        )
    if method == "generative":
        return GenerativeClassifier(mapping=mapping)
    return ConceptClassifier(label_names=label_names, mapping=mapping)
