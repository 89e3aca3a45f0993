"""The supervised methods on Senseval-3's lexical sample, and on two senses of three words.

python benchmarks/supervised.py sample FOLDER     # has EnglishLS.train.gz and the test files
python benchmarks/supervised.py two-senses senseval.zip
"""

import argparse
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import fmean

from common import row

from polyseme import Tagger
from polyseme.corpora.examples import keyed_examples
from polyseme.corpora.lexical_sample import read_lexical_sample
from polyseme.encoder.folder import find_model
from polyseme.encoder.model import load_model
from polyseme.methods import find_method
from polyseme.text.passage import NO_SENSE, Token

SAMPLE_METHODS = ["naive-bayes", "decision-list", "knn", "svm"]
PAIR_METHODS = ["decision-list", "svm", "bootstrap", "bootstrap,learner=decision-list"]
FOLDS = 5
# These senses and seeds were fixed before any run on them. Settings come from the second list.
PAIRS = [
    ("line.n", {"phone": "telephone call", "product": "product sale"}),
    ("interest.n", {"interest_1": "show express", "interest_6": "rate loan"}),
    ("serve.v", {"SERVE10": "dinner sauce", "SERVE12": "president board"}),
]
DEVELOPMENT_PAIRS = [
    ("line.n", {"cord": "rope fish", "formation": "wait stand"}),
    ("line.n", {"text": "write speak", "division": "between draw"}),
    ("interest.n", {"interest_5": "acquire company", "interest_4": "public best"}),
    ("serve.v", {"SERVE2": "purpose reminder", "SERVE6": "customer area"}),
]


def remember_encodings(model):
    """Encode each window once for all methods and folds. Returns the memory, to be cleared."""
    session, memory = load_model(find_model(model)).session, {}
    run = session.run

    def remembered(codes):
        if codes.tobytes() not in memory:
            memory[codes.tobytes()] = run(codes)
        return memory[codes.tobytes()]

    session.run = remembered
    return memory


def alone(passage):
    """With the other words marked as needing no analysis, which these methods never read."""
    (target,) = passage.tokens
    before = Token(0, target.start, pos=NO_SENSE)
    after = Token(target.end, len(passage.text), pos=NO_SENSE)
    return replace(passage, tokens=(before, target, after))


def right_answers(name, training, test, model, seeds=None):
    method = find_method(name)
    if hasattr(method, "from_seeds"):
        trained = method.from_seeds(seeds, [each.passage for each in training], model)
    else:
        examples = (keyed_examples([each.passage], {each.id: each.labels}) for each in training)
        trained = method.fit([example for own in examples for example in own], model)
    documents = Tagger(trained, model).pipe(alone(each.passage) for each in test)
    return sum(
        any(word.sense.key in each.labels for word in document.words)
        for each, document in zip(test, documents, strict=True)
    )


def folds(instances):
    for fold in range(FOLDS):
        rest = [each for number, each in enumerate(instances) if number % FOLDS != fold]
        yield rest, instances[fold::FOLDS]


def by_item(instances):
    groups = defaultdict(list)
    for instance in instances:
        groups[instance.item].append(instance)
    return groups


def sample(folder, methods, model, development, memory):
    training = by_item(read_lexical_sample(folder / "EnglishLS.train.gz"))
    files = folder / "EnglishLS.test.mod.gz", folder / "EnglishLS.test.key"
    test = {} if development else by_item(read_lexical_sample(*files))
    right, total = Counter(), 0
    for item, own in training.items():
        memory.clear()
        for learned, asked in folds(own) if development else [(own, test[item])]:
            [(commonest, _)] = Counter(x for each in learned for x in each.labels).most_common(1)
            right["most frequent sense"] += sum(commonest in each.labels for each in asked)
            right.update({name: right_answers(name, learned, asked, model) for name in methods})
            total += len(asked)
    for name, count in right.items():
        row(name, f"{100 * count / total:.1f}")


def two_senses(archive, methods, model, development, memory):
    instances = by_item(read_lexical_sample(archive))
    accuracies, heads = defaultdict(list), []
    for item, seeds in DEVELOPMENT_PAIRS if development else PAIRS:
        memory.clear()
        random = Random(0)
        senses = [[each for each in instances[item] if each.labels == (key,)] for key in seeds]
        balanced = [each for own in senses for each in random.sample(own, min(map(len, senses)))]
        heads.append(f"{item} ({len(balanced)})")
        for name in methods:
            right = (right_answers(name, *fold, model, {item: seeds}) for fold in folds(balanced))
            accuracies[name].append(100 * sum(right) / len(balanced))
    row("method", *heads, "mean")
    for name, own in accuracies.items():
        row(name, *(f"{accuracy:.1f}" for accuracy in (*own, fmean(own))))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("experiment", choices=["sample", "two-senses"])
    parser.add_argument("data", type=Path)
    parser.add_argument("--methods", nargs="+")
    parser.add_argument("--model", default="default")
    parser.add_argument("--encoder", action="store_true", help="add encoder=yes to each method")
    parser.add_argument("--development", action="store_true", help="leave the test data alone")
    given = parser.parse_args()
    experiment, methods = {
        "sample": (sample, SAMPLE_METHODS),
        "two-senses": (two_senses, PAIR_METHODS),
    }[given.experiment]
    methods = [name + ",encoder=yes" * given.encoder for name in given.methods or methods]
    experiment(given.data, methods, given.model, given.development, remember_encodings(given.model))


if __name__ == "__main__":
    main()
