"""Learning curves on 20 Newsgroups and on Wikipedia's topic tree; see docs/classification.md.

DATA holds 20newsgroups/{train,test}.jsonl.gz and wikispeedia-topics/. Finished curves and tagged
documents are kept in WORK, so a run resumes; use a new folder after changing the code or the model.
"""

import argparse
import json
import os
import re
import resource
import subprocess
import sys
import time
from collections import Counter, defaultdict
from functools import cache, partial
from pathlib import Path

import numpy as np
from common import row
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from polyseme.analysis.analyser import Analyser
from polyseme.classify import ConceptClassifier, GenerativeClassifier, LinearClassifier
from polyseme.classify.readings import read_with_each
from polyseme.corpora.inputs import read_passages
from polyseme.corpora.wikipedia import read_articles
from polyseme.evaluation.classification_curves import (
    Labelled,
    Point,
    draw,
    learning_curve,
    plot_curves,
)
from polyseme.methods import find_method

SIZES = (2, 5, 20, None)
ARTICLE_WORDS = 120
FEWEST_ARTICLES = 5
SUBSET_WORDS = 80
SUBSET_A_CLASS = {"newsgroups": (40, 50), "wikipedia": (6, 6)}
MAPPINGS = (
    "neural first-sense random context-cosine compact lesk extended-lesk walker "
    "conceptual-density sense-graph pagerank selectional"
)
MINILM = "Xenova/all-MiniLM-L6-v2"
TITLES = {"newsgroups": "20 Newsgroups", "wikipedia": "Wikipedia"}
PLOTTED = re.compile(r"Default|Generative|TF-IDF|MiniLM|Encoder|Concepts and hyp")


def opening(text, words):
    found = re.match(rf"(?:\s*+\S++){{{words}}}", text)
    return found[0] if found else text


def newsgroups(data):
    for part in "train", "test":
        posts = list(read_passages([data / "20newsgroups" / f"{part}.jsonl.gz"]))
        yield Labelled([post.text for post in posts], [post.label for post in posts])


def wikipedia(data):
    """Articles with one subject. The test half is the one that no model of ours has read."""
    folder, subjects = data / "wikispeedia-topics", defaultdict(list)
    for line in (folder / "categories.tsv").read_text(encoding="utf-8").splitlines():
        name, _, subject = line.partition("\tsubject.")
        subjects[name].append(subject)
    articles = [
        (opening(article.text, ARTICLE_WORDS), subjects[article.name][0], article.for_training)
        for article in read_articles(folder / "plaintext_articles.tar.gz")
        if len(subjects[article.name]) == 1
    ]
    sizes = Counter(label for _, label, for_training in articles if for_training)
    for half in True, False:
        kept = [each[:2] for each in articles if each[2] == half]
        yield Labelled(*zip(*(p for p in kept if sizes[p[1]] >= FEWEST_ARTICLES), strict=True))


def minilm_vectors(texts):
    """As sentence-transformers makes them: the unit mean over the first 256 pieces."""
    from huggingface_hub import hf_hub_download
    from onnxruntime import InferenceSession
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(hf_hub_download(MINILM, "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.enable_truncation(256)
    session = InferenceSession(hf_hub_download(MINILM, "onnx/model.onnx"))
    for text in texts:
        ids = np.array([tokenizer.encode(text).ids])
        inputs = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
        mean = session.run(None, inputs)[0][0].mean(0)
        yield mean / np.linalg.norm(mean)


def converted(parts, convert):
    return [part._replace(documents=list(convert(part.documents))) for part in parts]


def curves(texts):
    """Each classifier's title, estimator and data, and whether it gets unlabelled documents."""
    readings = cache(partial(converted, texts, ConceptClassifier().read))
    tfidf = make_pipeline(TfidfVectorizer(sublinear_tf=True, stop_words="english"), LinearSVC())
    logistic = LogisticRegression(C=10, max_iter=300)

    def vectors():
        return converted(readings(), lambda documents: (each.vector for each in documents))

    yield "TF-IDF and a linear SVM", tfidf, lambda: texts, False
    minilm = partial(converted, texts, minilm_vectors)
    yield "MiniLM and logistic regression", logistic, minilm, False
    yield "Default, with unlabelled", ConceptClassifier(), readings, True
    yield "Default", ConceptClassifier(), readings, False
    yield "Generative, with unlabelled", GenerativeClassifier(), readings, True
    yield "Generative", GenerativeClassifier(), readings, False
    yield "Encoder's vectors and logistic regression", logistic, vectors, False
    yield "Terms, SVM", LinearClassifier("terms"), readings, False
    yield "Concepts, SVM", LinearClassifier("concepts"), readings, False
    yield "Concepts and hypernyms, SVM", LinearClassifier("concepts", hypernyms=2), readings, False
    yield "Terms, concepts and hypernyms, SVM", LinearClassifier(hypernyms=2), readings, False
    for title, settings in ("label names", "label_names"), ("concepts", "concepts"):
        estimator = ConceptClassifier(**{settings: False})
        yield f"With unlabelled, without {title}", estimator, readings, True


def mapping_curves(name, texts):
    """Concepts alone, so that only the mapping differs. Slow mappings call for a subset."""
    subset = []
    for part, size in zip(texts, SUBSET_A_CLASS[name], strict=True):
        rows = sorted(draw(part.labels, size, 0))
        documents = [opening(part.documents[at], SUBSET_WORDS) for at in rows]
        subset.append(Labelled(documents, [part.labels[at] for at in rows]))
    methods = list(map(find_method, MAPPINGS.split()))
    read = partial(read_with_each, methods=methods, analyser=Analyser.of())
    every = cache(partial(converted, subset, read))

    def by(place):
        return converted(every(), lambda documents: (each[place] for each in documents))

    yield "terms", LinearClassifier("terms"), partial(by, 0), False
    for place, mapping in enumerate(MAPPINGS.split()):
        yield mapping, LinearClassifier("concepts", hypernyms=2), partial(by, place), False


def run_curves(arguments):
    name, work = arguments.corpus, arguments.work
    texts = list({"newsgroups": newsgroups, "wikipedia": wikipedia}[name](arguments.data))
    print(*(len(part.labels) for part in texts), "documents,", len(set(texts[0].labels)), "classes")
    by_mapping = arguments.task == "mappings"
    sizes = (2, 5, None) if by_mapping and name == "wikipedia" else SIZES
    path = work / f"{name}-{arguments.task}.json"
    done = json.loads(path.read_text()) if path.exists() else {}
    row("Accuracy ± deviation (hierarchical F1)", *(size or "all" for size in sizes))
    listed = mapping_curves(name, texts) if by_mapping else curves(texts)
    for title, estimator, data, unlabelled in listed:
        if re.search(arguments.only, title):
            if title not in done:
                done[title] = list(learning_curve(estimator, *data(), sizes, unlabelled=unlabelled))
                path.write_text(json.dumps(done))
            row(title, *("{1:.1f} ± {2:.1f} ({3:.1f})".format(*point) for point in done[title]))


def run_timing(arguments):
    """The commands on all the posts, which leaves them tagged in WORK, and then EM alone."""
    folder, saved = arguments.data / "20newsgroups", arguments.work / "classifier"
    for command in (
        ["train", "-i", folder / "train.jsonl.gz", "-o", saved],
        ["eval", saved, "-i", folder / "test.jsonl.gz"],
    ):
        start = time.perf_counter()
        line = [sys.executable, "-m", "polyseme", "classify", *command]
        subprocess.run(line, check=True)
        used = resource.getrusage(resource.RUSAGE_CHILDREN)
        so_far = f"{used.ru_utime + used.ru_stime:.0f} CPU s, {used.ru_maxrss / 1e3:.0f} MB at most"
        row(command[0], f"{time.perf_counter() - start:.0f} s", f"so far {so_far}")
    training, test = newsgroups(arguments.data)
    generative = GenerativeClassifier()
    readings = generative.read([*training.documents, *test.documents])
    drawn = draw(training.labels, 5, 0)
    labels = [training.labels[at] if at in drawn else None for at in range(len(readings))]
    start = time.perf_counter()
    rounds = len(generative.fit(readings, labels).objectives_) - 1
    row("EM on all posts", f"{time.perf_counter() - start:.0f} s", f"{rounds} rounds")


def run_plot(arguments):
    panels = {}
    for name, title in TITLES.items():
        done = json.loads((arguments.work / f"{name}-curves.json").read_text())
        shown = filter(PLOTTED.match, done)
        panels[title] = {each: [Point(*point) for point in done[each]] for each in shown}
    plot_curves(panels, arguments.work / "classification.png")


if __name__ == "__main__":
    tasks = {"time": run_timing, "curves": run_curves, "mappings": run_curves, "plot": run_plot}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("task", choices=tasks)
    parser.add_argument("corpus", choices=TITLES, nargs="?", default="newsgroups")
    parser.add_argument("--only", default="", help="a pattern that the rows' titles must match")
    parsed = parser.parse_args()
    parsed.work.mkdir(parents=True, exist_ok=True)
    os.environ["POLYSEME_CACHE"] = str(parsed.work)
    tasks[parsed.task](parsed)
