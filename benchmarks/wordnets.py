"""Times opening a compiled wordnet, and look-ups against the `wn` library on the same WN-LMF file.

python benchmarks/wordnets.py [FILE.xml]

Without a file, WordNet 3.0's verbs and its nouns for animals, artifacts and people are written as
one. Each task starts on a newly opened wordnet and asks for nothing twice.
"""

import argparse
import gc
import os
import random
import tempfile
import time
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

import wn

from polyseme import Lexicon, Sense, Synset, wordnet

_FILES = ("verb.", "noun.Tops", "noun.animal", "noun.artifact", "noun.person")
_QUERIES = 3_000


def write_lmf(path: Path) -> None:
    lexicon = wordnet()
    everything = (Synset(lexicon, index) for index in range(lexicon.synset_count))
    synsets = {synset for synset in everything if synset.supersense.startswith(_FILES)}
    entries: dict[int, list[Sense]] = {}
    for sense in sorted((s for synset in synsets for s in synset.senses), key=lambda s: s.index):
        entries.setdefault(lexicon.arrays.sense_entry.item(sense.index), []).append(sense)
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        '<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.1.dtd">',
        '<LexicalResource><Lexicon id="t" label="t" language="en" email="" license="" version="1">',
    ]
    for entry, senses in entries.items():
        form, pos = quoteattr(senses[0].lemma.replace("_", " ")), senses[0].pos
        lines.append(
            f'<LexicalEntry id="e{entry}"><Lemma writtenForm={form} partOfSpeech="{pos}"/>'
        )
        lines += (f'<Sense id="s{sense.index}" synset="t-{sense.synset.id}"/>' for sense in senses)
        lines.append("</LexicalEntry>")
    for synset in sorted(synsets, key=lambda synset: synset.index):
        lines.append(f'<Synset id="t-{synset.id}" ili="{synset.ili}" partOfSpeech="{synset.pos}">')
        lines.append(f"<Definition>{escape(synset.definition)}</Definition>")
        parents = (parent for parent in synset.hypernyms if parent in synsets)
        lines += (f'<SynsetRelation relType="hypernym" target="t-{p.id}"/>' for p in parents)
        lines.append("</Synset>")
    path.write_text("\n".join([*lines, "</Lexicon></LexicalResource>"]), encoding="utf-8")


def timed(task, *arguments):
    gc.collect()
    gc.freeze()  # Neither side should pay for scanning what came before.
    start = time.perf_counter()
    result = task(*arguments)
    return time.perf_counter() - start, result


def main(source: Path | None, scratch: Path) -> None:
    if source is None:
        write_lmf(source := scratch / "part.xml")
    os.environ["POLYSEME_CACHE"] = str(scratch)
    wn.config.data_directory = scratch
    compiling, lexicon = timed(wordnet, source)
    adding, _ = timed(wn.add, source, None)
    print(f"{lexicon.synset_count:,} synsets; first use {compiling:.1f} s, wn.add {adding:.1f} s")

    from polyseme.corpora.wordnets import cache

    cache._opened.clear()
    print(f"opening it again: {1000 * timed(wordnet, source)[0]:.1f} ms")
    entries = random.Random(0).sample(range(len(lexicon.arrays.entry_pos)), _QUERIES)
    words = list({lexicon.entry_lemma(entry).replace("_", " "): None for entry in entries})
    tasks = {
        "synsets of a word": (lambda s: s, lambda s: s),
        "their definitions": (lambda s: s.definition, lambda s: s.definition()),
        "their words": (lambda s: s.lemmas, lambda s: s.lemmas()),
        "their hypernym paths": (lambda s: s.hypernym_paths(), lambda s: s.hypernym_paths()),
    }

    def look_up(reader, step):
        return [step(synset) for word in words for synset in reader.synsets(word)]

    for name, (our_step, their_step) in tasks.items():
        ours, _ = timed(look_up, Lexicon(lexicon.folder), our_step)
        theirs, _ = timed(look_up, wn.Wordnet(expand=""), their_step)
        each = 1e6 / len(words)
        print(f"| {name} | {ours * each:.1f} | {theirs * each:.1f} | {theirs / ours:.1f}x |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", nargs="?", type=Path)
    with tempfile.TemporaryDirectory() as folder:
        main(parser.parse_args().source, Path(folder))
