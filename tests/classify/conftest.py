"""A small topic tree, written for these tests."""

import pytest

_TRAINING = {
    "sport.football": [
        "The striker scored twice and the goalkeeper saved a penalty.",
        "The referee sent off a defender in the second half of the match.",
    ],
    "sport.tennis": [
        "She won the set with an ace and a backhand down the line.",
        "His serve was broken twice on the clay court.",
    ],
    "medicine": [
        "The doctor gave the patient a drug for her illness.",
        "Surgeons removed the tumour at the hospital.",
    ],
    "finance": [
        "The bank raised the interest on loans and mortgages.",
        "Shares fell as investors sold stocks and bonds.",
    ],
}
_TEST = {
    "The midfielder headed a goal from a corner kick.": "sport.football",
    "She hit a forehand volley with her racket at Wimbledon.": "sport.tennis",
    "A physician treated the sickness in the hospital.": "medicine",
    "The lender cut its dividend, and investors sold.": "finance",
}


@pytest.fixture(scope="session")
def training():
    """Texts, and their labels."""
    pairs = [(text, label) for label, texts in _TRAINING.items() for text in texts]
    return [text for text, _ in pairs], [label for _, label in pairs]


@pytest.fixture(scope="session")
def held_out():
    return list(_TEST), list(_TEST.values())


@pytest.fixture
def encoded(monkeypatch):
    """A list that gains each text that is sent to the encoder for tagging."""
    from polyseme.analysis.analyser import Analyser

    texts, run = [], Analyser.run

    def counted(self, passages, *rest):
        passages = list(passages)
        texts.extend(passage.text for passage in passages)
        return run(self, passages, *rest)

    monkeypatch.setattr(Analyser, "run", counted)
    return texts
