import pytest

from polyseme.errors import ResourceError
from polyseme.resources.atomic import atomic_path


def test_file_appears_only_at_the_end_with_normal_permissions(tmp_path, save):
    target = tmp_path / "out.txt"
    with atomic_path(target) as draft:
        draft.write_text("new")
        assert not target.exists()
    assert target.read_text() == "new"
    assert target.stat().st_mode == save("plain.txt", "").stat().st_mode


def test_failure_leaves_the_old_file_and_nothing_else(tmp_path, save):
    target = save("out.txt", "old")

    def interrupted():
        with atomic_path(target) as draft:
            draft.write_text("half")
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        interrupted()
    assert target.read_text() == "old"
    assert list(tmp_path.iterdir()) == [target]


def test_folder_replaces_folder(tmp_path):
    for name in ("old", "new"):
        with atomic_path(tmp_path / "model") as draft:
            draft.mkdir()
            (draft / name).touch()
    assert [path.name for path in tmp_path.rglob("*")] == ["model", "new"]


def test_file_never_replaces_a_folder(tmp_path):
    (tmp_path / "folder").mkdir()
    with pytest.raises(ResourceError, match="folder"), atomic_path(tmp_path / "folder") as draft:
        draft.touch()


def test_link_and_private_permissions_survive(tmp_path, save):
    real = save("real.txt", "old")
    real.chmod(0o600)
    (tmp_path / "link").symlink_to(real)
    with atomic_path(tmp_path / "link") as draft:
        draft.write_text("new")
    assert (real.read_text(), real.stat().st_mode & 0o777) == ("new", 0o600)
