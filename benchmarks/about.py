"""How often `polyseme about` names a text's domain first, or lists it at all.

The texts are training posts of 20 Newsgroups, training articles of the Wikipedia topic tree, and
about_cases.tsv. The weights were set on the cases and on other posts and articles (--development).
"""

import argparse
import random
import time
from collections import defaultdict
from pathlib import Path

from common import row

from polyseme.corpora.inputs import read_passages
from polyseme.corpora.wikipedia import read_articles
from polyseme.resources.catalog import locate

FEWEST_WORDS, MOST_WORDS, TEXTS = 30, 200, 300

# The domains that count as right for labels that begin so. The first match decides.
GROUPS = {
    "comp": "computing",
    "sci.crypt": "computing",
    "sci.electronics": "engineering",
    "sci.med": "medicine",
    "sci.space": "space",
    "rec.sport": "sport",
    "rec": "transport",
    "misc.forsale": "business",
    "talk.politics": "politics military law crime",
    "alt.atheism": "religion philosophy",
    "soc.religion": "religion",
    "talk.religion": "religion philosophy",
}
SUBJECTS = {
    "Art": "art",
    "Business_Studies": "business economics",
    "Citizenship.Politics": "politics",
    "Citizenship.Law": "law",
    "Citizenship.Education": "education",
    "Citizenship.Environment": "environment",
    "Countries": "geography",
    "Design_and_Technology.Architecture": "architecture",
    "Design_and_Technology.Engineering": "engineering",
    "Design_and_Technology": "transport",
    "Everyday_life.Sports": "sport",
    "Everyday_life.Food": "food agriculture",
    "Everyday_life.Drink": "food",
    "Everyday_life.Films": "entertainment",
    "Everyday_life.Television": "entertainment",
    "Everyday_life.Cartoons": "entertainment",
    "Everyday_life.Games": "games",
    "Everyday_life.Computer": "games",
    "Geography.Climate": "weather environment",
    "Geography.Storms": "weather",
    "Geography.Natural_Disasters": "disasters weather geology",
    "Geography.Geology": "geology",
    "Geography.Mineralogy": "geology",
    "Geography": "geography",
    "History": "history military",
    "IT": "computing",
    "Language_and_literature": "language literature",
    "Mathematics": "mathematics",
    "Music": "music",
    "Religion": "religion philosophy",
    "Science.Biology": "biology medicine",
    "Science.Chemistry": "chemistry",
    "Science.Physics": "physics space",
}


def domains_of(label, table):
    return set(next((v for k, v in table.items() if label.startswith(k)), "").split())


def sample(labelled, development):
    usable = [(text.split(), right) for text, right in labelled if right]
    usable = [(" ".join(w[:MOST_WORDS]), right) for w, right in usable if len(w) >= FEWEST_WORDS]
    random.Random(0).shuffle(usable)
    return usable[:TEXTS] if development else usable[TEXTS : 2 * TEXTS]


def posts(path):
    return ((post.text, domains_of(post.label, GROUPS)) for post in read_passages([path]))


def articles(categories):
    right = defaultdict(set)
    for line in categories.read_text().splitlines():
        name, _, path = line.partition("\tsubject.")
        right[name] |= domains_of(path, SUBJECTS)
    for article in read_articles(locate("wikipedia")):
        if article.for_training:
            yield article.text, right[article.name.removesuffix(".txt")]


def cases():
    lines = Path(__file__).with_name("about_cases.tsv").read_text().splitlines()[1:]
    return [(text, set(right.split())) for right, text in (line.split("\t") for line in lines)]


def text_sets(data, development):
    return {
        "20 Newsgroups": sample(posts(data / "20newsgroups/train.jsonl.gz"), development),
        "Wikipedia": sample(articles(data / "wikispeedia-topics/categories.tsv"), development),
        "Short news, model-written": cases(),
    }


def main():
    from polyseme.classify.about import about_texts

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds 20newsgroups and wikispeedia-topics")
    parser.add_argument("--development", action="store_true")
    options = parser.parse_args()
    row("texts", "count", "first", "listed", "domains listed", "words a CPU second")
    for name, labelled in text_sets(options.data, options.development).items():
        texts, rights = zip(*labelled, strict=True)
        start = time.process_time()
        found = [[domain.name for domain in each.domains] for each in about_texts(texts, threads=1)]
        speed = sum(len(text.split()) for text in texts) / (time.process_time() - start)
        hits = [
            sum(bool(right & set(names[:top])) for right, names in zip(rights, found, strict=True))
            for top in (1, None)
        ]
        shares = (f"{100 * count / len(texts):.0f}" for count in hits)
        row(name, len(texts), *shares, f"{sum(map(len, found)) / len(texts):.1f}", f"{speed:,.0f}")


if __name__ == "__main__":
    main()
