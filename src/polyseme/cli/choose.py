"""``polyseme choose``"""

from collections.abc import Iterator
from itertools import tee
from typing import Annotated, get_args

from polyseme.cli import options
from polyseme.cli.output import format_for, terminal_width, write_results
from polyseme.cli.progress import ProgressBar
from polyseme.corpora.questions import read_questions
from polyseme.corpora.writers.choices import Answer, ChoiceFormat, render_choices


def choose(
    inputs: options.Inputs = None,
    output: options.Output = None,
    output_format: Annotated[
        ChoiceFormat | None,
        options.format_option(get_args(ChoiceFormat)),
    ] = None,
    model: options.Model = "default",
    wordnet: options.Wordnet = None,
    language: options.Language = None,
    encoding: options.Encoding = None,
    threads: options.Threads = None,
) -> None:
    """Choose among your own definitions of a word.

    Reads JSON Lines of text, start, end and definitions.
    """
    from polyseme.tagger import Tagger

    questions, asked = tee(read_questions(options.input_paths(inputs), encoding))
    tagger = Tagger(model=model, threads=threads, wordnet=wordnet, language=language)

    def answers() -> Iterator[Answer]:
        choices = tagger.choose_many((each.text, each.span, each.definitions) for each in asked)
        for question, choice in zip(questions, choices, strict=True):
            bar.advance(1)
            yield question, choice.index, choice.probabilities

    with ProgressBar("words") as bar:
        output_format = output_format or format_for(output, get_args(ChoiceFormat))
        chunks = render_choices(answers(), output_format, terminal_width(output))
        write_results(chunks, output, inputs=inputs or [], before_terminal_output=bar.close)
