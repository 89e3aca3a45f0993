import gzip
import json
import os
import signal
import subprocess
import sys
import time

import pytest

COMMAND = [sys.executable, "-m", "polyseme"]
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}


def test_extension_chooses_format_and_compression(run, tmp_path):
    output = tmp_path / "out.jsonl.gz"
    assert run("tag", "a violin", "-o", output) == (0, "", "")
    assert json.loads(gzip.decompress(output.read_bytes()))["text"] == "a violin"


def test_late_failure_leaves_the_old_output(refusal, save, tmp_path):
    source = save("in.jsonl", '{"text": "a violin"}\n' * 300 + "broken\n")
    output = save("out.jsonl", "old")
    assert "line 301" in refusal("tag", "-i", source, "-o", output)
    assert output.read_text() == "old"
    assert set(tmp_path.iterdir()) == {source, output}


def test_input_is_never_overwritten(refusal, save):
    source = save("in.txt", "a violin")
    assert "also an input" in refusal("tag", "-i", source, "-o", source)
    assert source.read_text() == "a violin"


def test_terminal_gets_a_bar_and_no_escapes_from_the_text(run, monkeypatch):
    for stream in (sys.stdout, sys.stderr):
        monkeypatch.setattr(stream, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    _, shown, bar = run("tag", "-f", "inline", stdin=b"the \x1b[2J")
    assert shown.startswith("the \\x1b[")
    assert "characters" in bar


def test_closed_pipe_is_quiet():
    with subprocess.Popen([*COMMAND, "tag"], **PIPES) as process:
        process.stdout.close()
        _, errors = process.communicate(b"a violin")
    assert (process.returncode, errors) == (141, b"")


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_interruption_is_quiet_and_leaves_no_file(tmp_path, stop):
    with subprocess.Popen(
        [*COMMAND, "tag", "-o", tmp_path / "out"],
        # A test run in the background would pass on its deafness to Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        **PIPES,
    ) as process:
        process.stdin.write(b"a violin " * 100_000)  # More than a pipe holds, so it is reading.
        process.stdin.flush()
        process.send_signal(stop)
        _, errors = process.communicate()
    assert (process.returncode, errors) == (128 + stop, b"")
    assert list(tmp_path.iterdir()) == []


def test_a_second_termination_does_not_disturb_the_first(tmp_path):
    with subprocess.Popen([*COMMAND, "tag", "-o", tmp_path / "out"], **PIPES) as process:
        process.stdin.write(b"a violin " * 100_000)
        process.stdin.close()
        time.sleep(0.5)
        while process.poll() is None:
            process.terminate()
            time.sleep(0.005)
        assert process.stderr.read() == b""
    assert list(tmp_path.iterdir()) == []


def test_tagging_leaves_no_telemetry_in_the_home_folder(tmp_path):
    environment = {"HOME": str(tmp_path)}
    result = subprocess.run([*COMMAND, "tag", "a violin"], env=environment, capture_output=True)
    assert (result.returncode, result.stderr) == (0, b"")
    assert list(tmp_path.iterdir()) == []


def test_one_sentence_loads_nothing_that_it_does_not_use():
    script = (
        "import sys; from polyseme.cli import main; main(['tag', 'a violin']);"
        "unused = {'chardet', 'pooch', 'requests', 'rich', 'torch', 'xml.etree'};"
        "sys.exit(' '.join(unused & set(sys.modules)) or 0)"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).stderr == b""


def test_help_and_version(run):
    assert {"tag", "choose", "lookup", "eval", "train", "data"} <= set(run().out.split())
    assert run("--version").out.startswith("polyseme 0.")


def test_unknown_names_give_one_line(refusal):
    assert "tagg" in refusal("tagg")
    assert "semcor" in refusal("data", "fetch", "nonesuch")
