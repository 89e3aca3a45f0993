"""``polyseme train``"""

from dataclasses import replace
from itertools import chain
from typing import Annotated

import typer

from polyseme.cli import options
from polyseme.cli.stages import stage_progress
from polyseme.errors import InputError, NotFoundError


def train(
    output: Annotated[
        str, typer.Option("--output", "-o", metavar="DIR", help="A new folder for the model.")
    ],
    inputs: Annotated[
        list[str] | None,
        typer.Option("--input", "-i", metavar="FILE", help="Fine-tune on this tagged corpus."),
    ] = None,
    gold: Annotated[
        str | None, typer.Option(metavar="FILE", help="The keys of an XML corpus.")
    ] = None,
    model: Annotated[
        str, typer.Option(metavar="NAME", help="The model to fine-tune or, without -i, reproduce.")
    ] = "default",
    base: Annotated[
        str | None, typer.Option(metavar="NAME", help="Another encoder to start a recipe from.")
    ] = None,
    teacher: Annotated[
        str | None, typer.Option(metavar="NAME", help="Another model for a recipe to learn from.")
    ] = None,
    epochs: Annotated[int | None, typer.Option(min=1, help="Passes over the corpus.")] = None,
    encoding: options.Encoding = None,
) -> None:
    """Fine-tune on your tagged corpus, or train from public data. Run it again to resume."""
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
