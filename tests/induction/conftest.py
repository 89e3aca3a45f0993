import csv
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def sentences():
    """Model-written sentences by word: eight in a WordNet sense, then eight in a newer one."""
    by_word = {}
    with Path(__file__).with_name("new_senses.tsv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            by_word.setdefault(row["word"], []).append(row["text"])
    return by_word
