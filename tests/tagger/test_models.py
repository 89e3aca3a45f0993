"""The shipped models. The accuracy floors guard against damage, and are no targets to tune to."""

import os
import shutil
import subprocess
import sys

import pytest

from polyseme import ResourceError, Tagger
from polyseme.encoder.folder import find_model
from polyseme.evaluation import evaluate


@pytest.fixture(params=["default", "accurate"])
def model(request):
    try:
        Tagger(model=request.param).tag("a violin")
    except ResourceError as error:
        if "cannot download" not in str(error):
            raise
        pytest.skip(str(error))
    return request.param


def test_accuracy_and_calibration_on_the_development_set(model, shared):
    (result,) = evaluate(shared / "data/all-words/semeval2007.data.xml", model=model).results
    assert result.overall.f1 > {"default": 68, "accurate": 72}[model]
    assert result.calibration_error < 0.08


def test_each_model_tags_chooses_and_embeds(model):
    tagger, text = Tagger(model=model), "The server crashed, so we restored the backup."
    assert tagger.disambiguate(text, "server").sense.key == "server%1:06:01::"
    assert tagger.choose(text, "server", ["a waiter", "a computer on a network"]).index == 1
    vectors = tagger.embed([text, "Our computer failed.", "She planted tulips."])
    assert vectors[0] @ vectors[1] > vectors[0] @ vectors[2] + 0.2


@pytest.mark.parametrize(("name", "megabytes"), [("default", 50), ("accurate", 25)])
def test_models_keep_to_their_size_and_have_a_card(name, megabytes):
    files = list(find_model(name).iterdir())
    assert sum(path.stat().st_size for path in files) <= megabytes * 10**6
    assert "README.md" in [path.name for path in files]


def test_offline_the_accurate_model_says_what_to_do(tmp_path):
    offline = {
        "HF_HUB_OFFLINE": "1",
        "HF_HUB_CACHE": str(tmp_path),
        "POLYSEME_CACHE": str(tmp_path),
    }
    command = [sys.executable, "-m", "polyseme", "tag", "a violin", "--model", "accurate"]
    done = subprocess.run(command, env=os.environ | offline, capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "POLYSEME_BASE" in done.stderr


@pytest.mark.parametrize(
    "name", ["model.json", "senses.npy", "heads.npz", "encoder.onnx", "tokenizer.json"]
)
def test_a_damaged_model_is_named(tmp_path, name):
    shutil.copytree(find_model("default"), tmp_path / "damaged")
    (tmp_path / "damaged" / name).write_bytes(b"not what it was")
    with pytest.raises(ResourceError, match="damaged"):
        Tagger(model=tmp_path / "damaged").tag("a violin")
