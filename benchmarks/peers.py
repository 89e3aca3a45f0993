"""The peers' side of the benchmarks. It runs in their own environment and prints JSON.

That environment needs `pywsd==1.2.5 nltk==3.8.1 setuptools six`, and NLTK's `wordnet`, `omw-1.4`,
`punkt`, `stopwords` and `averaged_perceptron_tagger` under `NLTK_DATA`.
"""

import json
import sys
import time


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


if __name__ == "__main__":
    task = {"speed": disambiguate_seconds, "lesk": lesk_keys}[sys.argv[1]]
    print(json.dumps([task(each) for each in json.load(sys.stdin)]))
