"""Scores `polyseme figurative` from raw text, and times it beside plain tagging.

A labelled word counts as found if a figure of the right kind overlaps it. The common nouns have no
test set, so their head is trained five times, each time without a fifth of the nouns. That needs
PyTorch, and as long as training the heads.
"""

import argparse
import tempfile
import time
import zlib
from collections import defaultdict, deque
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from common import row

from polyseme import Tagger, wordnet
from polyseme.corpora import figures as corpora
from polyseme.corpora.tables import read_table
from polyseme.encoder.folder import find_model
from polyseme.figurative import FigureFinder
from polyseme.figurative.heads import heads_for

FOLDS = 5
TUNING_FOLDS = 0, 1
TIMED_SENTENCES, ROUNDS = 1_500, 3


def found_at(finder, uses, kind):
    """For each use, the figure of that kind at its word, or None."""
    texts = list(dict.fromkeys(use.text for use in uses))
    figures = {document.text: document.figures for document in finder.pipe(texts)}
    for use in uses:
        overlapping = (f for f in figures[use.text] if f.start < use.end and use.start < f.end)
        yield next((figure for figure in overlapping if figure.kind == kind), None)


def share(outcomes):
    outcomes = list(outcomes)
    return f"{100 * sum(outcomes) / len(outcomes):.1f}% of {len(outcomes):,}"


def agreement(pairs):
    return share(bool(figure) == (use.label != "literal") for use, figure in pairs)


def f1(pairs):
    right = sum(bool(figure) and use.label != "literal" for use, figure in pairs)
    given = sum(bool(figure) for _, figure in pairs)
    gold = sum(use.label != "literal" for use, _ in pairs)
    parts = f"precision {100 * right / given:.1f}, recall {100 * right / gold:.1f}"
    return f"{200 * right / (given + gold):.1f} ({parts})"


def names(finder, data):
    for name, path in ("locations", corpora.LOCATIONS), ("organisations", corpora.ORGANISATIONS):
        uses = list(corpora.read_semeval_names(data / path.format("test")))
        pairs = list(zip(uses, found_at(finder, uses, "metonymy"), strict=True))
        row(f"SemEval-2007 {name}, accuracy", agreement(pairs))


def verbs(finder, data):
    uses = list(corpora.read_vua(data / corpora.VUA["test"]))
    row("VUA verbs, F1", f1(list(zip(uses, found_at(finder, uses, "metaphor"), strict=True))))


def literal(finder, _):
    path = Path(__file__).with_name("literal_sentences.tsv")
    fields = [record.fields for record in read_table(path, {"split": (), "text": ()})]
    documents = finder.pipe(each["text"] for each in fields if each["split"] == "test")
    kinds = [{figure.kind for figure in document.figures} for document in documents]
    row("Literal sentences with a metonymy or simile", share(bool(k - {"metaphor"}) for k in kinds))
    row("Literal sentences with a metaphor", share("metaphor" in each for each in kinds))


def nouns(finder, data):
    from polyseme.training.figure_heads import RECIPES, fit_head, gather_lessons

    lessons = gather_lessons(data, finder.model)[0]["nouns"]
    heads = heads_for(find_model(finder.model), finder.heads)
    folds, pairs = defaultdict(list), {}
    for use in corpora.read_common_nouns(data / corpora.COMMON_NOUNS):
        folds[zlib.crc32(use.group.encode()) % FOLDS].append(use)
    for fold, uses in folds.items():
        unseen = {use.group for use in uses}
        unseen |= {
            each.lemma for each in lessons if each.source == "pairs" and each.group in unseen
        }
        kept = [each for each in lessons if unseen.isdisjoint((each.group, each.lemma))]
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "heads.npz"
            replace(heads, nouns=fit_head(kept, RECIPES["nouns"])).write(path)
            found = found_at(replace(finder, heads=path), uses, "metonymy")
            pairs[fold] = list(zip(uses, found, strict=True))
    for name, left_out in ("all folds", ()), ("folds not used in tuning", TUNING_FOLDS):
        some = [pair for fold in pairs if fold not in left_out for pair in pairs[fold]]
        figures = [(use, figure) for use, figure in some if use.label != "literal"]
        row(f"Common nouns, {name}: metonymic or literal", agreement(some))
        patterns = (bool(figure) and figure.pattern == use.label for use, figure in figures)
        row("Their metonymies found, with the right pattern", share(patterns))
        tenors = (bool(figure) and same(figure.tenor, use.meant) for use, figure in figures)
        row("Their metonymies found, with the paraphrase as tenor", share(tenors))


def same(word, other):
    return word == other or bool({*wordnet().synsets(word, "n")} & {*wordnet().synsets(other, "n")})


def speed(finder, data):
    """The best of a few rounds, by the clock and by processor time."""
    uses = corpora.read_vua(data / corpora.VUA["test"])
    lines = list({use.text: use.group for use in uses}.items())[:TIMED_SENTENCES]
    documents = [" ".join(t for t, _ in group) for _, group in groupby(lines, lambda at: at[1])]
    tools = Tagger(model=finder.model, threads=finder.threads), finder
    for name, texts in ("Documents", documents), ("Sentences", [text for text, _ in lines]):
        rounds = [[seconds(tool, texts) for tool in tools] for _ in range(ROUNDS)]
        (tag_clock, tag_cpu), (clock, cpu) = (
            map(min, zip(*times, strict=True)) for times in zip(*rounds, strict=True)
        )
        words = sum(len(text.split()) for text in texts)
        shares = f"{tag_clock / clock:.0%} of tagging's speed, {tag_cpu / cpu:.0%} by CPU time"
        row(name, f"{words / clock:,.0f} words a second", shares)


def seconds(tool, texts):
    clock, cpu = time.perf_counter(), time.process_time()
    deque(tool.pipe(texts), 0)
    return time.perf_counter() - clock, time.process_time() - cpu


def main():
    parts = {part.__name__: part for part in (names, verbs, literal, nouns, speed)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds the labelled corpora")
    parser.add_argument("--model", default="default")
    parser.add_argument("--threads", type=int)
    parser.add_argument("--parts", nargs="+", choices=parts, default=list(parts))
    options = parser.parse_args()
    for name in options.parts:
        parts[name](FigureFinder(options.model, threads=options.threads), options.data)


if __name__ == "__main__":
    main()
