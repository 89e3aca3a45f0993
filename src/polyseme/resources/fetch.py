"""Downloading a resource, so that only verified files are ever visible."""

import gzip
import hashlib
import io
import shutil
import tarfile
import tempfile
import zlib
from pathlib import Path, PurePosixPath

import filelock
import pooch
import requests

from polyseme.errors import ResourceError
from polyseme.resources.atomic import atomic_path, writing
from polyseme.resources.catalog import RemoteFile, Resource, download_dir

_TIMEOUT_SECONDS = 30
_CHUNK_BYTES = 1 << 16


def fetch(resource: Resource, *, progress_bar: bool = False) -> list[Path]:
    """Download the files of `resource` that the cache lacks, and return the paths of them all.

    Several processes may call this at once. After an interruption it skips the finished files.
    """
    folder = download_dir()
    paths = [folder / file.path for file in resource.files]
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
        with filelock.FileLock(folder / f".{resource.name}.lock"):
            for file, path in zip(resource.files, paths, strict=True):
                if not path.is_file():
                    path.parent.mkdir(parents=True, exist_ok=True)
                    _fetch_file(file, path, progress_bar)
    return paths


def _fetch_file(file: RemoteFile, target: Path, progress_bar: bool) -> None:
    with atomic_path(target) as draft, tempfile.TemporaryDirectory(dir=draft.parent) as scratch:
        download = Path(scratch, "download")
        downloader = pooch.HTTPDownloader(
            progressbar=progress_bar, chunk_size=_CHUNK_BYTES, timeout=_TIMEOUT_SECONDS
        )
        try:
            downloader(file.url, str(download), None)
        except requests.HTTPError as error:
            raise ResourceError(f"cannot download: {error}") from error
        except requests.RequestException as error:
            raise ResourceError(
                f"cannot download {file.url} ({type(error).__name__}); check the connection, "
                "or point POLYSEME_DATA at a copy"
            ) from error
        digest = _store(file, download, draft)
        if digest != file.sha256:
            raise ResourceError(
                f"{file.url} has checksum {digest}, not {file.sha256}, so it was not kept"
            )


def _store(file: RemoteFile, download: Path, draft: Path) -> str:
    """Put the download in its stored form, and return the checksum that the catalog lists."""
    if file.subtree:
        try:
            return _repack(download, PurePosixPath(file.subtree), draft)
        except (tarfile.TarError, EOFError, zlib.error) as error:
            raise ResourceError(f"{file.url} is not a whole archive: {error}") from error
    digest: str = pooch.file_hash(str(download))
    if file.compress:
        with download.open("rb") as plain, gzip.open(draft, "wb") as packed:
            shutil.copyfileobj(plain, packed)
    else:
        download.rename(draft)
    return digest


def _repack(archive: Path, subtree: PurePosixPath, draft: Path) -> str:
    digests: list[tuple[str, str]] = []
    with (
        tarfile.open(archive, "r|gz") as source,
        tarfile.open(draft, "w:gz", compresslevel=6) as target,
    ):
        for member in source:
            # A repository's archive puts everything in one folder named after the commit.
            path = PurePosixPath(*PurePosixPath(member.name).parts[1:])
            stream = source.extractfile(member) if member.isfile() else None
            if stream and path.is_relative_to(subtree):
                content = stream.read()
                entry = tarfile.TarInfo(str(path.relative_to(subtree.parent)))
                entry.size = len(content)
                target.addfile(entry, io.BytesIO(content))
                digests.append((entry.name, hashlib.sha256(content).hexdigest()))
    listing = "".join(f"{digest}  {name}\n" for name, digest in sorted(digests))
    return hashlib.sha256(listing.encode(errors="surrogateescape")).hexdigest()
