import json

import pytest


@pytest.fixture(autouse=True)
def store(tmp_path, monkeypatch):
    """Where this test's ConceptNet goes, in a folder with nothing else."""
    path = tmp_path / "store" / "conceptnet.sqlite"
    monkeypatch.setenv("POLYSEME_CONCEPTNET", str(path))
    return path


@pytest.fixture
def dump(save):
    """Write edges such as "IsA en/dog/n en/pet 2" in the official format."""

    def write(*edges):
        lines = []
        for edge in edges:
            relation, start, end, *weight = edge.split()
            uris = f"/r/{relation}", f"/c/{start}", end if "://" in end else f"/c/{end}"
            details = json.dumps({"dataset": "/d/test", "weight": float(*weight or [1])})
            lines.append("\t".join([f"/a/[{'/,'.join(uris)}/]", *uris, details]) + "\n")
        return save("assertions.csv", "".join(lines))

    return write
