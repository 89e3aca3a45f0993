import errno
import gzip
import json
import os
import shutil
import zipfile
from pathlib import Path

import fsspec
import pyarrow.parquet as parquet
import pytest
from hypothesis import given
from hypothesis import strategies as st

from polyseme import Passage, ResourceError, Tagger
from polyseme.encoder.folder import find_model
from polyseme.tagger.shards import tag_corpus
from polyseme.tagger.shards.cutting import cut

PLAIN = "tag", "-i", "corpus/*", "--threads", 1
SHARDS = *PLAIN, "--shard-size", 1000, "-o", "out"


def tagged(folder="out", inputs="corpus/*", **options):
    return tag_corpus(inputs, folder, Tagger(threads=1), shard_size=1000, **options)


def stop_after(count):
    steps = iter(range(count - 1))

    def progress(_):
        if next(steps, None) is None:
            raise KeyboardInterrupt

    return progress


def test_shards_join_to_the_plain_output(corpus, run, joined, manifest):
    corpus()
    status, out, err = run(*SHARDS)
    plain = run("tag", "-f", "jsonl", *(x for n in range(3) for x in ("-i", f"corpus/{n}.jsonl")))
    assert (status, out, joined()) == (0, "", plain.out)
    listed = manifest()
    assert (listed["complete"], listed["documents"]) == (True, 90)
    assert listed["words"] == plain.out.count('"synset"')
    assert [s["name"] for s in listed["shards"]] == sorted(
        p.name for p in Path("out").glob("part*")
    )
    assert f"shards {len(listed['shards'])} (0 already done)" in err
    assert len(listed["shards"]) > 3


@pytest.mark.parametrize(
    ("arguments", "folder"),
    [
        ("-i corpus/* -o out", True),
        ("-i corpus -o out", True),
        ("-i corpus/0.jsonl -o out/", True),
        ("-i corpus/0.jsonl -o corpus", True),
        ("-i corpus/0.jsonl -o out.parquet", True),
        ("-i corpus/0.jsonl -o out", False),
        ("-i corpus/* -o out.jsonl", False),
        ("-i corpus/* -f inline -o out", False),
        ("-i corpus/* -o taken", False),
        ("-i a[1].txt -o out", False),
    ],
)
def test_file_or_folder(corpus, run, save, arguments, folder):
    corpus(1, 1), save("taken", ""), save("a[1].txt", "a violin")
    assert run("tag", *arguments.split()).status == 0
    output = Path(arguments.split()[-1])
    assert (output / "_manifest.json" if folder else output).stat().st_size > 0


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("-i corpus/0.jsonl corpus/1.jsonl -o out", "pattern in quotes"),
        ("-i corpus/*.csv -o out", "no input file matches"),
        ("-i corpus/9.jsonl -o out/", "cannot read"),
        ("-i corpus/* -f parquet", "give -o FOLDER"),
        ("-i corpus/* --shard-size 1000 -o out.jsonl", "give -o FOLDER"),
        ("-i corpus/* --shard-size 5 -o out", "from 1,000"),
        ("-i corpus/* -f html -o out/", "jsonl or parquet"),
        ("-i corpus/* -o corpus/0.jsonl/", "cannot write"),
        ("-i corpus/* -o nonesuch://out", "nonesuch"),
        ("-i nonesuch://me:secret@in/* -o out", "nonesuch://me@in"),
    ],
)
def test_misuse(corpus, refusal, arguments, cause):
    corpus(2, 1)
    assert cause in refusal("tag", *arguments.split())
    assert not Path("out").exists()


def test_an_interrupted_run_resumes(corpus, joined, manifest, stamps):
    corpus()
    with pytest.raises(KeyboardInterrupt):
        tagged(progress=stop_after(2))
    finished = stamps()
    assert (manifest()["complete"], len(finished)) == (False, 2)
    Path("out/.polyseme-0123456789abcdef").write_text("half a shard")
    assert tagged().reused == 2
    assert finished < stamps()
    tagged("fresh")
    assert (joined(), manifest()) == (joined("fresh"), manifest("fresh"))
    assert sorted(os.listdir("out")) == sorted(os.listdir("fresh"))  # noqa: PTH208


def test_only_changed_and_damaged_shards_are_made_again(tmp_path, monkeypatch, run, joined):
    monkeypatch.chdir(tmp_path)
    Path("corpus").mkdir()
    for name in "bcde":
        Path("corpus", name).write_text(f"The violin {name}. " * 70)
    assert tagged().reused == 0
    assert tagged().reused == 4
    Path("corpus/a").write_text("The cello. " * 100)
    assert tagged().reused == 4
    before = Path("corpus/c").stat()
    Path("corpus/c").write_text("The guitar c. " * 70)
    os.utime("corpus/c", ns=(before.st_atime_ns, before.st_mtime_ns))
    Path("corpus/d").unlink()
    first = min(Path("out").glob("part-*"))
    first.write_bytes(first.read_bytes().swapcase())
    assert "(2 already done)" in (said := run(*SHARDS).err)
    assert "old shards removed: 2" in said
    assert joined() == run(*PLAIN, "-f", "jsonl").out


def test_changed_options_and_model(corpus, run, joined, tmp_path):
    corpus(1)
    run(*SHARDS)
    for options in ["--method", "first-sense"], ["--min-confidence", "0.9"]:
        assert (
            f"changed since the last run: {'method' * ('--method' in options)}"
            in run(*SHARDS, *options).err
        )
        assert joined() == run(*PLAIN, "-f", "jsonl", *options).out
    model = shutil.copytree(find_model("default"), tmp_path / "model")
    run(*SHARDS)
    assert "(0 already" not in run(*SHARDS, "--model", "model").err
    settings = json.loads((model / "model.json").read_text())
    (model / "model.json").write_text(json.dumps(settings | {"temperature": 3.0}))
    assert "changed since the last run: model" in run(*SHARDS, "--model", "model").err
    assert joined() == run(*PLAIN, "-f", "jsonl", "--model", "model").out


def test_a_changed_wordnet(corpus, run, save, joined):
    corpus(1, 10)
    for option, name in ("--wordnet", "wn-data-eng.tab"), ("--translate", "wn-data-spa.tab"):
        for word in "violin", "river":
            save(name, f"04536866-n\tlemma\t{word}\n")
            assert "(0 already" in run(*SHARDS, option, name).err
            assert joined() == run(*PLAIN, "-f", "jsonl", option, name).out
        assert "(0 already" not in run(*SHARDS, option, name).err


def test_a_mistaken_option_loses_nothing_until_its_run_ends(corpus, joined):
    corpus()
    count, whole = len(tagged().shards), joined()
    with pytest.raises(KeyboardInterrupt):
        tagged(format="parquet", progress=stop_after(1))
    assert joined() == ""
    assert (tagged().reused, joined()) == (count, whole)
    assert not list(Path("out").glob("*.parquet"))


def test_others_files_are_left_alone(corpus, run, refusal, joined):
    folder = corpus(1)
    theirs = [folder / "part-000000.txt", folder / "part-000099-0123456789abcdef.txt"]
    theirs[0].write_text("a violin")
    arguments = "tag", "-i", "corpus/*", "-o", "corpus"
    assert "documents 31" in run(*arguments).err
    theirs[1].write_text("from another folder")
    assert "documents 31" in run(*arguments, "--method", "first-sense").err
    assert all(path.exists() for path in theirs)
    assert "also an output" in refusal(*arguments, "-i", next(folder.glob("part-*.jsonl")))
    for name in "_manifest.json", "_rejected.ndjson":
        Path(f"for{name}").mkdir()
        Path(f"for{name}", name).write_text("{}")
        assert "use another folder" in refusal(*PLAIN, "-o", f"for{name}")
        assert Path(f"for{name}", name).read_text() == "{}"


def test_a_second_run_is_refused(corpus, refusal, manifest):
    corpus(1)
    messages = []
    tagged(progress=lambda _: messages.append(refusal(*SHARDS, "--method", "first-sense")))
    assert "another run is writing to out" in messages[0]
    assert manifest()["complete"]


def test_on_a_remote_store_the_newer_run_takes_over(corpus, tmp_path):
    corpus()
    url, reports = f"memory://{tmp_path.name}/out", []
    with pytest.raises(ResourceError, match="another run"):
        tagged(url, progress=lambda _: reports.append(tagged(url)))
    assert reports[0].reused == 1
    assert tagged(url).reused == len(reports[0].shards)


def test_urls(corpus, run, joined, tmp_path):
    memory, root = fsspec.filesystem("memory"), f"memory://{tmp_path.name}"
    with zipfile.ZipFile("corpus.zip", "w") as archive:
        for path in corpus().iterdir():
            memory.pipe(f"{root}/in/{path.name}.gz", gzip.compress(path.read_bytes()))
            archive.write(path, path.name)
    memory.pipe(f"{root}/in/.hidden", b"a violin")
    plain = run(*PLAIN, "-f", "jsonl").out
    for source in f"{root}/in/*", f"{root}/in", "zip://*::corpus.zip", f"file://{tmp_path}/corpus":
        assert run("tag", "-i", source, "-o", f"{root}/out").status == 0
        assert b"".join(map(memory.cat, memory.glob(f"{root}/out/*.jsonl"))).decode() == plain


def test_parquet_has_the_words_of_json_lines(corpus, run, save):
    save(corpus(2) / "3.txt", "They called the zorble off, and called the match off.")
    save("corpus/4.txt", "the " * 300)
    options = "--glossary", save("terms.csv", "zorble,a thing"), "--explain", "--method", "random"
    options += "--translate", save("wn-data-spa.tab", "04536866-n\tlemma\tviolín\n")
    assert run(*SHARDS, "-f", "parquet", *options).status == 0
    table = parquet.read_table("out")
    blank = dict.fromkeys(table.column_names) | {"fallback": False}
    documents = map(json.loads, run(*PLAIN, "-f", "jsonl", *options).out.splitlines())
    words = [blank | word | {"id": str(each["id"])} for each in documents for word in each["words"]]
    assert table.to_pylist() == words
    assert any(word["parts"] for word in words)
    assert ["violín"] in table["translations"].to_pylist()


@pytest.mark.parametrize("failing", range(1, 5))
def test_a_full_disk_leaves_finished_shards_whole(corpus, joined, monkeypatch, failing):
    corpus(2)
    calls = iter(range(failing - 1))

    def fsync(_):
        if next(calls, None) is None:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fsync)
        with pytest.raises(ResourceError, match="cannot write out: No space"):
            tagged()
    partial = joined()
    tagged(), tagged("fresh")
    assert joined() == joined("fresh")
    assert joined().startswith(partial)
    assert partial[-1:] in ("", "\n")


@given(st.lists(st.lists(st.text(max_size=300), max_size=20), max_size=5))
def test_cutting_keeps_every_document_in_order(texts):
    files = [("file", list(map(Passage, each))) for each in texts * 2]
    shards = list(cut(files, "", 100))
    assert [p for shard in shards for p in shard.passages] == [p for _, f in files for p in f]
    assert len({shard.key for shard in shards}) == len(shards)
    assert all(sum(len(p.text) for p in shard.passages[:-1]) < 200 for shard in shards)


def test_an_insertion_moves_only_nearby_cuts():
    passages = [Passage(f"{number} " * 50, number) for number in range(20_000)]
    before = {shard.key for shard in cut([("file", passages)], "")}
    after = {shard.key for shard in cut([("file", [Passage("new " * 500, 0), *passages])], "")}
    assert 40 < len(before) < 120
    assert len(after - before) < len(before) / 5
