"""Scores the models and the peers on ALL, and `choose` on two dictionaries."""

import gzip
import random
import re
from pathlib import Path
from xml.etree import ElementTree

from common import arguments, ask_peers, row

from polyseme import Tagger, wordnet
from polyseme.evaluation import evaluate
from polyseme.evaluation.benchmark import load_benchmark
from polyseme.text.function_words import NEVER_A_SENSE


def percent(marks):
    marks = list(marks)
    return f"{100 * sum(marks) / len(marks):.1f}"


def instances():
    """Each target of ALL as its sentence, its span there, its token and its gold keys."""
    for passage, targets in load_benchmark("ALL").examples:
        tokens = {token.start: token for token in passage.tokens}
        for target in targets:
            start = passage.text.rfind("\n", 0, target.start) + 1
            sentence = passage.text[start:].partition("\n")[0]
            span = target.start - start, target.end - start
            yield sentence, span, tokens[target.start], target.keys


def score_peers(python):
    cases = list(instances())
    jobs = [(re.findall(r"\w+|\S", text), token.lemma, token.pos) for text, _, token, _ in cases]
    for name, answers in ask_peers(python, "lesk", [jobs])[0].items():
        right = sum(bool({*keys} & {*case[-1]}) for keys, case in zip(answers, cases, strict=True))
        row(name, "F1 on ALL", f"{200 * right / (len(cases) + sum(map(bool, answers))):.1f}")


def score_model(name, cases):
    given = evaluate("ALL", model=name).results[0]
    row(
        name,
        "F1 on ALL",
        "{:.1f} ({:.1f} to {:.1f})".format(given.overall.f1, *given.overall.f1_interval),
    )
    for part, score in {**given.by_set, **given.by_pos, **given.by_rank}.items():
        row(name, part, f"{score.f1:.1f}")
    row(name, "calibration error", f"{given.calibration_error:.3f}")
    plain = evaluate("ALL", model=name, raw=True).results[0]
    row(name, "right from plain text", f"{plain.overall.recall:.1f}")
    row(name, "calibration error from plain text", f"{plain.calibration_error:.3f}")
    if cases:
        row(name, cases, f"{evaluate(cases, model=name).results[0].overall.recall:.1f}")


def wordnet_questions():
    """ALL's targets in their sentences, with WordNet's definitions in shuffled order."""
    shuffler = random.Random(0)
    for sentence, span, token, keys in instances():
        senses = [s for s in wordnet().senses(token.lemma, token.pos) if s.lemma == token.lemma]
        shuffler.shuffle(senses)
        yield (sentence, span, [s.definition for s in senses]), [s.key in keys for s in senses]


def wordsmyth_questions(folder):
    """Senseval-3's test verbs, with their Wordsmyth definitions."""
    dictionary = {
        word.get("item"): word for word in ElementTree.parse(folder / "Dictionary.xml").getroot()
    }
    lines = (folder / "EnglishLS.test.key").read_text().splitlines()
    keys = {fields[1]: fields[2:] for fields in map(str.split, lines)}
    with gzip.open(folder / "EnglishLS.test.mod.gz") as file:
        verbs = [w for w in ElementTree.parse(file).iter("lexelt") if w.get("item").endswith(".v")]
    for verb in verbs:
        senses = dictionary[verb.get("item")]
        definitions = [sense.get("gloss") for sense in senses]
        ids = [sense.get("id").replace("=", "") for sense in senses]  # One id is misspelt.
        for instance in verb.iter("instance"):
            context = instance.find("context")
            start = len(context.text or "")
            span = start, start + len(context.find("head").text)
            right = [id in keys[instance.get("id")] for id in ids]
            yield ("".join(context.itertext()), span, definitions), right


def lesk(text, _span, definitions):
    """Simplified Lesk over base forms. Ties go to the dictionary's first sense."""

    def bag(words):
        content = set(re.findall(r"[a-z]+", words.lower())) - NEVER_A_SENSE
        return {wordnet().morphology.stems(word)[-1] for word in content}

    context = bag(text)
    overlaps = [len(context & bag(definition)) for definition in definitions]
    return overlaps.index(max(overlaps))


def score_choose(title, labelled, models):
    questions, marks = zip(*labelled, strict=True)
    answers = {"Lesk": [lesk(*question) for question in questions]}
    for name in models:
        answers[name] = [choice.index for choice in Tagger(model=name).choose_many(questions)]
    for name, indices in answers.items():
        row(name, title, percent(right[index] for right, index in zip(marks, indices, strict=True)))


def main():
    parser = arguments(__doc__)
    parser.add_argument("--cases", help="JSON Lines cases, as `polyseme eval` reads them")
    parser.add_argument("--senseval3", type=Path, help="the English lexical sample's folder")
    options = parser.parse_args()
    score_peers(options.peers)
    for name in options.models:
        score_model(name, options.cases)
    score_choose("`choose` on ALL", wordnet_questions(), options.models)
    if options.senseval3:
        questions = wordsmyth_questions(options.senseval3)
        score_choose("`choose` on Senseval-3's verbs", questions, options.models)


if __name__ == "__main__":
    main()
