"""Every example in the manual runs, apart from those that install, download, train or time."""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
SLOW = re.compile(
    r"^.*(pip |data fetch|polyseme train|benchmarks/|eval ALL|accurate|my-model|\.ci/).*$", re.M
)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples(page, tmp_path, monkeypatch, request):
    text = page.read_text(encoding="utf-8")
    if page.name != "README.md" and "data fetch" in text:
        monkeypatch.setenv("POLYSEME_DATA", str(request.getfixturevalue("shared") / "data"))
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    monkeypatch.chdir(tmp_path)
    names = {}
    for language, code in re.findall(r"^```(sh|python)\n(.*?)^```", text, re.M | re.S):
        if language == "sh":
            subprocess.run(["bash", "-eo", "pipefail", "-c", SLOW.sub("", code)], check=True)
        elif code.startswith(">>>"):
            examples = doctest.DocTestParser().get_doctest(code, names, page.name, str(page), 0)
            assert not doctest.DocTestRunner().run(examples, clear_globs=False).failed
            names = examples.globs
        else:
            exec(code, names)
    for link in re.findall(r"\]\((?!http|#)([^)#]+)", text):
        assert (page.parent / link).exists()
