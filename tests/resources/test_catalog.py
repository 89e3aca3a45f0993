import hashlib
from pathlib import Path

import pytest

from polyseme.errors import NotFoundError
from polyseme.resources.catalog import locate, resources


def touch(path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch()
    return path


def test_names_resolve_through_data_then_nltk_then_cache(tmp_path, monkeypatch):
    for variable in ("POLYSEME_DATA", "NLTK_DATA", "POLYSEME_CACHE"):
        monkeypatch.setenv(variable, str(tmp_path / variable))
    for folder in ("POLYSEME_CACHE/data/nltk_data", "NLTK_DATA", "POLYSEME_DATA/nltk_data"):
        path = touch(tmp_path / folder / "corpora/semcor.zip")
        assert locate("SemCor") == path


def test_half_fetched_folder_is_not_found(tmp_path, monkeypatch):
    monkeypatch.setenv("POLYSEME_DATA", str(tmp_path))
    touch(tmp_path / "masc-noad/masc.tar.gz")
    with pytest.raises(NotFoundError, match="polyseme data fetch masc"):
        locate("masc")


def test_unpacked_archive_serves_for_a_wordnet(tmp_path, monkeypatch):
    monkeypatch.setenv("NLTK_DATA", str(tmp_path))
    touch(tmp_path / "corpora/omw-1.4/README")
    assert locate("omw-1.4") == tmp_path / "corpora/omw-1.4"


def test_paths_pass_through(save):
    path = save("mine.xml", "")
    assert locate(str(path)) == path
    with pytest.raises(NotFoundError, match="semeval2007"):
        locate("nonesuch")


def test_checksums_match_known_copies(shared):
    # The copy of SemCor there was zipped again, and archives are checked by their contents.
    # The other wordnets are not there.
    copied = [each for each in resources() if each.name != "semcor" and not each.unpacked]
    files = [file for each in copied for file in each.files]
    for file in (file for file in files if not (file.subtree or file.compress)):
        content = (shared / "data" / file.path).read_bytes()
        assert hashlib.sha256(content).hexdigest() == file.sha256
