import pytest

from polyseme import InputError
from polyseme.corpora.files import read_text
from polyseme.corpora.glossary import read_glossary


def test_one_bad_byte_in_utf8_is_reported_and_does_not_garble_the_rest(save):
    path = save("mixed.txt", "We won’t pay the café bill.\n".encode() * 3 + b"na\xefve end.")
    with pytest.raises(InputError, match="line 4"):
        read_text(path)


def test_a_glossary_row_that_looks_like_a_header_loses_no_rows(save):
    path = save("terms.csv", "sprint,two weeks\nepic,a large story\nterm,definition\nbug,a fault\n")
    assert [term for term, _ in read_glossary(path)] == ["sprint", "epic", "bug"]


def test_penn_tags_are_understood(run, save):
    path = save("penn.conll", "1\tDogs\tdog\tNNS\t_\t_\t_\t_\t_\t_\n")
    assert "dog%1:05:00::" in run("tag", "-i", path).out
