import doctest
from pathlib import Path

MANUAL = Path(__file__).parents[2] / "docs/lexicon.md"


def test_the_examples_in_the_manual_run():
    text = MANUAL.read_text(encoding="utf-8").replace("```", "")
    examples = doctest.DocTestParser().get_doctest(text, {}, MANUAL.name, str(MANUAL), 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert attempted
    assert not failed
