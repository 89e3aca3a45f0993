"""Scores models on the development data, which is what recipes and weights are tuned on.

It has SemEval-2007, and the SemCor documents, MASC documents and written sentences that training
holds out. Lemmas are given. It needs the `train` extra and the training corpora.
"""

import argparse
from dataclasses import replace

import numpy as np
from common import row

from polyseme import Passage, Sense, Token
from polyseme.analysis.analyser import Analyser
from polyseme.corpora.tagged import Label, TaggedText
from polyseme.encoder.folder import find_model
from polyseme.encoder.model import Model
from polyseme.encoder.scoring import prior_correction, priors
from polyseme.encoder.session import default_threads
from polyseme.evaluation.benchmark import load_benchmark
from polyseme.methods import Evidence
from polyseme.methods.neural import Neural
from polyseme.tagger.pipeline import Pipeline
from polyseme.training.examples import Corpus, ExampleMaker
from polyseme.training.sources import public_corpora


class OneLook(Neural):
    def score(self, context):
        correction = context.load_model().correction[context.words.senses]
        return Evidence(context.words.scores + correction, lambda *_: "")


def development_corpora(maker):
    texts = [
        TaggedText(passage.text, tuple(Label(t.start, t.end, "sense", t.keys) for t in targets))
        for passage, targets in load_benchmark("semeval2007").examples
    ]
    return {"semeval2007": Corpus(texts), **public_corpora(maker)[1]}


def marks(pipeline, maker, corpus, corrected):
    """For each label: whether the answer is right, and whether the first sense is wrong."""
    model = pipeline.analyser.load_model()
    for text in corpus.texts:
        gold = {label: senses for label in text.labels if (senses := maker.senses(label))}
        firsts = [Sense(model.lexicon, senses[0]) for senses in gold.values()]
        tokens = [
            Token(*label[:2], s.lemma, s.pos, True) for label, s in zip(gold, firsts, strict=True)
        ]
        if corpus.in_tag_counts or text is corpus.texts[0]:
            counts = maker.counts_without(text if corpus.in_tag_counts else TaggedText(""))
            model.prior = priors(model.lexicon, counts) @ np.float32(model.settings.prior)
            model.correction = prior_correction(model.lexicon, counts) * corrected
        (document,) = pipeline.run([Passage(text.text, tokens=tuple(tokens))], default_threads())
        answers = {word.start: word.sense.index for word in document.words}
        for label, senses in gold.items():
            rare = all(Sense(model.lexicon, sense).rank > 1 for sense in senses)
            yield answers.get(label.start) in senses, rare


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="+")
    parser.add_argument("--ablate", action="store_true", help="also leave out parts of scoring")
    options = parser.parse_args()
    corpora = None
    for name in options.models:
        model = Model(find_model(name))
        maker = ExampleMaker(model.lexicon, model.piecer)
        if corpora is None:
            corpora = development_corpora(maker)
            row("model", *corpora, "non-first senses of the first two")
        whole = Pipeline(Analyser(lambda model=model: model, joint=True), Neural())
        variants = {"": (whole, True)}
        if options.ablate:
            one_look = replace(whole, method=OneLook())
            variants |= {
                ", no second look": (one_look, True),
                ", prior uncorrected": (whole, False),
                ", no prior": (replace(whole, method=Neural(prior=False)), True),
            }
        for note, (pipeline, corrected) in variants.items():
            scored = [np.array([*marks(pipeline, maker, c, corrected)]) for c in corpora.values()]
            right, rare = np.concatenate(scored[:2]).T
            shares = [*(each[:, 0].mean() for each in scored), right[rare].mean()]
            row(name + note, *(f"{100 * share:.1f}" for share in shares))


if __name__ == "__main__":
    main()
