"""Accuracy outside English: SemEval-2015's Spanish and Italian, and Hindi WordNet's examples.

python benchmarks/languages.py DATA es it hi [--model DIR]

DATA has semeval-multilingual and hindi-wordnet-partial. NLTK_DATA or the cache must have omw-1.4.
"""

import argparse
import gzip
import tarfile
import zlib
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

import numpy as np

from polyseme import Lexicon, Passage, Sense, Synset, Tagger, Token, wordnet
from polyseme.text.candidates import finder_for
from polyseme.text.detokenise import detokenise
from polyseme.text.windows import windows

_POS = {"N": "n", "V": "v", "J": "a", "R": "r"}
_DEVELOPMENT_ONE_IN = 3


class Item(NamedTuple):
    """A text with targets that do not overlap, and the right synsets of each."""

    passage: Passage
    gold: list[set[str]]


def semeval(data: Path, language: str) -> Iterator[Item]:
    """The instances that map to WordNet. A phrase's words, if keyed too, are in a second copy."""
    folder, name = data / "semeval-multilingual", f"semeval-2015-task-13-{language}"
    with gzip.open(folder / "babelnet2wordnet.tsv.gz", "rt") as lines:
        ids = {bn: f"{wn[3:11]}-{wn[11].replace('s', 'a')}" for bn, wn in map(str.split, lines)}
    with tarfile.open(folder / "semeval2015-task13-es-it.tar.gz") as archive:
        corpus = ElementTree.parse(archive.extractfile(f"data/{name}.xml"))
        keys = archive.extractfile(f"keys/gold_keys/{language.upper()}/{name}-WSD.key").read()
    rows = (line.split("\t") for line in keys.decode().splitlines() if line.strip())
    gold = [(first, last, {ids[key] for key in own if key in ids}) for first, last, *own in rows]
    for document in corpus.iter("text"):
        words = list(document.iter("wf"))
        place = {word.get("id"): at for at, word in enumerate(words)}
        sentences = [detokenise(word.text for word in sentence) for sentence in document]
        starts = accumulate((len(text) + 1 for text, _ in sentences), initial=0)
        spans = [(s + a, s + b) for s, (_, own) in zip(starts, sentences) for a, b in own]  # noqa: B905
        text = "\n".join(text for text, _ in sentences)
        left = [(place[a], place[b], own) for a, b, own in gold if own and a in place]
        while left:
            tokens, answers, later = [], [], []
            for first, last, own in sorted(left, key=lambda target: target[:2]):
                if tokens and spans[first][0] < tokens[-1].end:
                    later.append((first, last, own))
                    continue
                lemma, pos = words[first].get("lemma"), _POS.get(words[first].get("pos"))
                analysis = (lemma, pos) if first == last else (None, None)
                tokens.append(Token(spans[first][0], spans[last][1], *analysis, required=True))
                answers.append(own)
            yield Item(Passage(text, tokens=tuple(tokens)), answers)
            left = later


def marked(lexicon: Lexicon, text: str, synsets: set[int]) -> Item:
    """The words of `text` that can mean one of these synsets, longest first, as targets."""
    found = []
    for window in windows(text, lambda _: 1, language=lexicon.language):
        readings = finder_for(lexicon).find(text, window)
        firsts, lasts = (column.repeat(readings.sizes).tolist() for column in readings[:2])
        for first, last, index in zip(firsts, lasts, readings.senses.tolist(), strict=True):
            if (sense := Sense(lexicon, index)).synset.index in synsets:
                found.append((window.spans[first][0], window.spans[last][1], sense))
    tokens, gold = [], []
    for start, end, sense in sorted(found, key=lambda each: (each[0], -each[1])):
        if not tokens or start >= tokens[-1].end:
            tokens.append(Token(start, end, sense.lemma, sense.pos, required=True))
            gold.append({sense.synset.id})
    return Item(Passage(text, tokens=tuple(tokens)), gold)


def examples(lexicon: Lexicon, development: bool = False) -> Iterator[Item]:
    """A wordnet's own examples, each with its word, where that lemma has several senses."""
    for index in range(lexicon.synset_count):
        synset = Synset(lexicon, index)
        if (zlib.crc32(synset.id.encode()) % _DEVELOPMENT_ONE_IN == 0) == development:
            for text in synset.examples:
                tokens = marked(lexicon, text, {index}).passage.tokens
                word = max(tokens, key=lambda token: token.end - token.start, default=None)
                if word and len(_entry_senses(lexicon, word)) > 1:
                    yield Item(Passage(text, tokens=(word,)), [{synset.id}])


def _entry_senses(lexicon: Lexicon, token: Token) -> list[Sense]:
    return [sense for sense in lexicon.senses(token.lemma, token.pos) if sense.lemma == token.lemma]


def report(name: str, tagger: Tagger, items: list[Item], raw: bool) -> None:
    """Each way of choosing has the same candidates. First is by the wordnet's order of senses."""
    rows = []
    documents = tagger.pipe(item.passage for item in items)
    for (passage, gold), document in zip(items, documents, strict=True):
        words = {word.start: word for word in document.words}
        for token, right in zip(passage.tokens, gold, strict=True):
            word = words.get(token.start)
            senses = [each.sense for each in word.alternatives] if word else []
            hits = [sense.synset.id in right for sense in senses] or [False]
            first = min(senses, key=lambda sense: (-sense.count, sense.index), default=None)
            is_first = bool(first) and first.synset.id in right
            confidence = word.confidence if word else 0
            rows.append((any(hits), np.mean(hits), is_first, hits[0], confidence))
    table = np.array(rows, float)
    reachable = table[table[:, 0] > 0]
    for part, chosen in ("all", table), ("right sense listed", reachable):
        _, random, first, ours, confidence = 100 * chosen.mean(0)
        gain = chosen[:, 3] - chosen[:, 1 if random > first else 2]
        margin = 196 * gain.std() / len(gain) ** 0.5
        print(
            f"{name}, {part}: {len(chosen)} targets; random {random:.1f}, first {first:.1f},"
            f" ours {ours:.1f} ({100 * gain.mean():+.1f} ± {margin:.1f}), confidence"
            f" {confidence:.1f}"
        )
    if raw:
        documents = tagger.pipe(item.passage.text for item in items)
        right = [
            any(w.start < t.end and t.start < w.end and w.sense.synset.id in own for w in words)
            for (passage, gold), words in zip(
                items, (list(d.words) for d in documents), strict=True
            )
            for t, own in zip(passage.tokens, gold, strict=True)
        ]
        print(f"{name}, from raw text: ours {100 * np.mean(right):.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("languages", nargs="+", choices=["es", "it", "hi"])
    parser.add_argument("--model", default="multilingual")
    parser.add_argument("--methods", nargs="+", default=["neural"])
    parser.add_argument("--wordnet", help="for Spanish and Italian, if not omw-1.4")
    parser.add_argument("--raw", action="store_true", help="also without targets and lemmas")
    parser.add_argument("--development", action="store_true", help="the other third of Hindi's")
    options = parser.parse_args()
    for language in options.languages:
        if language == "hi":
            lexicon = wordnet(options.data / "hindi-wordnet-partial")
            items = examples(lexicon, options.development)
        else:
            lexicon, items = wordnet(options.wordnet, language), semeval(options.data, language)
        listed = list(items)
        for method in options.methods:
            tagger = Tagger(method, options.model, wordnet=lexicon)
            report(f"{language}, {method}", tagger, listed, options.raw)


if __name__ == "__main__":
    main()
