"""``polyseme train``"""

from dataclasses import replace
from itertools import chain
from typing import Annotated, Any

import typer

from polyseme.cli import options
from polyseme.cli.progress import ProgressBar
from polyseme.cli.stages import stage_progress
from polyseme.corpora.inputs import InputOptions, expected_characters, read_passages
from polyseme.errors import InputError, NotFoundError


def train(
    output: Annotated[
        str, typer.Option("--output", "-o", metavar="DIR", help="A new folder for what is learned.")
    ],
    inputs: Annotated[
        list[str] | None,
        typer.Option("--input", "-i", metavar="FILE", help="What to learn from. May be repeated."),
    ] = None,
    method: Annotated[
        str, typer.Option(metavar="NAME", help="Train this, such as svm, and not the encoder.")
    ] = "neural",
    seeds: Annotated[
        str | None, typer.Option(metavar="FILE", help="For bootstrap: word, label and seeds.")
    ] = None,
    gold: Annotated[
        str | None, typer.Option(metavar="FILE", help="The keys of an XML corpus.")
    ] = None,
    model: Annotated[
        str,
        typer.Option(metavar="NAME", help="The model to use, fine-tune or, without -i, reproduce."),
    ] = "default",
    base: Annotated[
        str | None, typer.Option(metavar="NAME", help="Another encoder to start a recipe from.")
    ] = None,
    teacher: Annotated[
        str | None, typer.Option(metavar="NAME", help="Another model for a recipe to learn from.")
    ] = None,
    epochs: Annotated[int | None, typer.Option(min=1, help="Passes over the corpus.")] = None,
    lines: options.Lines = False,
    column: options.Column = None,
    input_format: options.Format = None,
    encoding: options.Encoding = None,
) -> None:
    """Train a method on your examples, or fine-tune or train the encoder's model."""
    if method != "neural":
        if base or teacher or epochs:
            raise InputError("--base, --teacher and --epochs are for the encoder, without --method")
        reading = InputOptions(input_format, lines, column, encoding)
        _train_method(method, inputs, reading, gold, seeds, model, output)
    elif seeds or lines or column or input_format:
        raise InputError("--seeds, --lines, --column and --input-format need a --method")
    else:
        _train_encoder(inputs, gold, model, base, teacher, epochs, encoding, output)


def _train_method(
    name: str,
    inputs: list[str] | None,
    reading: InputOptions,
    gold: str | None,
    seeds: str | None,
    model: str,
    output: str,
) -> None:
    from polyseme.corpora.labelled import read_examples, read_seeds
    from polyseme.methods import find_method
    from polyseme.methods.saved import check_free
    from polyseme.methods.traits import learns_from_examples

    method: Any = find_method(name)
    if not (hasattr(method, "fit") and hasattr(method, "save")):
        raise InputError(f"{method.name} cannot be trained and saved")
    if hasattr(method, "from_seeds") != (seeds is not None):
        raise InputError("bootstrap needs --seeds FILE, and no other method takes it")
    labelled = seeds is None and learns_from_examples(method)
    if gold and not labelled:
        raise InputError(f"{method.name} learns from text without labels, so takes no --gold")
    if gold and len(inputs or ()) > 1:
        raise InputError("--gold is for one -i; put each file's keys beside it instead")
    if not inputs:
        raise InputError(
            f"give what {method.name} should learn from with -i FILE, or -i - for a pipe"
        )
    check_free(output)
    paths = options.input_paths(inputs)
    if labelled or seeds is not None:
        with stage_progress() as progress:
            if seeds is not None:
                given = read_seeds(seeds, reading.encoding)
                trained = method.from_seeds(given, read_passages(paths, reading), model, progress)
            else:
                files = (read_examples(path, gold, reading) for path in paths)
                trained = method.fit(list(chain.from_iterable(files)), model, progress)
    else:
        with ProgressBar("characters", expected_characters(paths, reading)) as bar:
            trained = method.fit(read_passages(paths, reading), model=model, progress=bar.advance)
    trained.save(output)


def _train_encoder(
    inputs: list[str] | None,
    gold: str | None,
    model: str,
    base: str | None,
    teacher: str | None,
    epochs: int | None,
    encoding: str | None,
    output: str,
) -> None:
    """Fine-tune on a tagged corpus, or train from public data. Run again, it resumes."""
    from polyseme import training
    from polyseme.corpora.user_corpus import read_tagged

    with stage_progress() as progress:
        if inputs:
            if base or teacher:
                raise InputError(
                    "--base and --teacher are for training from public data, without -i"
                )
            texts = chain.from_iterable(read_tagged(path, gold, encoding) for path in inputs)
            if unused := training.fine_tune(texts, output, model, epochs, progress):
                typer.echo(
                    f"polyseme: left out {unused} keys that do not fit their words", err=True
                )
            return
        if gold:
            raise InputError("--gold is for a corpus given with -i")
        if model not in training.RECIPES:
            raise NotFoundError(f"there is no recipe {model!r}; use {', '.join(training.RECIPES)}")
        recipe = training.RECIPES[model]
        recipe = replace(recipe, epochs=epochs or recipe.epochs, teacher=teacher or recipe.teacher)
        training.train(
            replace(recipe, base=base, revision=None) if base else recipe, output, progress
        )
