"""The peers' side of the benchmarks. It runs in their own environment and prints JSON.

That environment needs `pywsd==1.2.5 nltk==3.8.1 setuptools six`, and NLTK's `wordnet`, `omw-1.4`,
`punkt`, `stopwords` and `averaged_perceptron_tagger` under `NLTK_DATA`.
"""

import json
import sys
import time
import timeit
from contextlib import suppress
from functools import partial


def disambiguate_seconds(texts):
    from pywsd import disambiguate

    disambiguate("Warm up at the bank.")
    start = time.perf_counter()
    for text in texts:
        disambiguate(text)
    return time.perf_counter() - start


def lesk_keys(targets):
    """Each peer's answer, as the keys of its synset, for (tokens, lemma, part of speech)."""
    from nltk.wsd import lesk
    from pywsd.lesk import simple_lesk

    def keys(synset):
        return [lemma.key() for lemma in synset.lemmas()] if synset else []

    return {
        "NLTK `lesk`": [keys(lesk(tokens, lemma, pos)) for tokens, lemma, pos in targets],
        "pywsd `simple_lesk`": [
            keys(simple_lesk(" ".join(tokens), lemma, pos)) for tokens, lemma, pos in targets
        ],
    }


def lesk_seconds(job):
    """The best of three passes of one function over (lemmas of a sentence, lemma, part of speech).

    The first pass fills the peer's caches, and each function is told that it has lemmas.
    """
    name, targets = job
    if name == "nltk":
        from nltk.wsd import lesk
    else:
        from pywsd.lesk import adapted_lesk, original_lesk, simple_lesk

        targets = [(" ".join(lemmas), lemma, pos) for lemmas, lemma, pos in targets]
        lesk = {
            "simple_lesk": partial(simple_lesk, context_is_lemmatized=True),
            "original_lesk": lambda sentence, lemma, _: original_lesk(sentence, lemma),
            "adapted_lesk": partial(adapted_lesk, context_is_lemmatized=True),
        }[name]

    def one_pass():
        for target in targets:
            with suppress(IndexError, KeyError):  # pywsd's way to have no answer.
                lesk(*target)

    return min(timeit.repeat(one_pass, timer=time.process_time, repeat=3, number=1))


if __name__ == "__main__":
    tasks = {"speed": disambiguate_seconds, "lesk": lesk_keys, "lesk-speed": lesk_seconds}
    task = tasks[sys.argv[1]]
    print(json.dumps([task(each) for each in json.load(sys.stdin)]))
