"""How many of a treebank's subjects and objects each parser finds."""

import argparse
from dataclasses import replace

from common import row

from polyseme.analysis.analyser import Analyser
from polyseme.analysis.syntax import syntax_of
from polyseme.corpora.conllu import read_conllu


def arguments(passages, parser):
    """The subjects and the objects, each as (document, verb's offset, noun's offset)."""
    analyser, found = Analyser.of(), (set(), set())
    for number, passage in enumerate(passages):
        for context in analyser.contexts([passage]):
            starts = context.words.spans[:, 0]
            for verb, subject, thing, _ in syntax_of(context, parser).triples:
                for role, noun in zip(found, (subject, thing), strict=True):
                    if noun is not None:
                        role.add((number, starts[verb], starts[noun]))
    return found


def main():
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("treebank", help="a CoNLL-U file with heads")
    passages = list(read_conllu(options.parse_args().treebank))[::2]
    gold = arguments(passages, "word-order")
    bare = [replace(passage, parse=None) for passage in passages]
    for parser in "word-order", "spacy":
        cells = (
            ", ".join(f"{100 * len(found & right) / len(whole):.0f}" for whole in (found, right))
            for found, right in zip(arguments(bare, parser), gold, strict=True)
        )
        row(parser, *cells)


if __name__ == "__main__":
    main()
