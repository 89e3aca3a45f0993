"""Whole runs on a toy encoder: an adapter, its first use, and a student of it."""

import json
import os
import shutil
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from safetensors.numpy import save_file

from polyseme import ResourceError, Tagger
from polyseme.encoder.folder import TOKENIZER, find_model

training = pytest.importorskip("polyseme.training", exc_type=ImportError)

WIDTH, INNER, LAYERS = 256, 32, 4
TEXT = "The dog and the cat sat in the house."


@pytest.fixture(scope="module")
def base(tmp_path_factory):
    """A BERT with random weights, as Hugging Face lays one out."""
    folder, random = tmp_path_factory.mktemp("base"), np.random.default_rng(0)
    tables = {"word": 30522, "position": 512, "token_type": 2}
    matrices = {f"embeddings.{name}_embeddings": (rows, WIDTH) for name, rows in tables.items()}
    norms = ["embeddings.LayerNorm"]
    for prefix in (f"encoder.layer.{index}." for index in range(LAYERS)):
        for name in ("self.query", "self.key", "self.value", "output.dense"):
            matrices[f"{prefix}attention.{name}"] = WIDTH, WIDTH
        matrices[f"{prefix}intermediate.dense"] = INNER, WIDTH
        matrices[f"{prefix}output.dense"] = WIDTH, INNER
        norms += [f"{prefix}attention.output.LayerNorm", f"{prefix}output.LayerNorm"]
    weights = {f"{name}.weight": random.normal(0, 0.02, size) for name, size in matrices.items()}
    weights |= {f"{name}.weight": np.ones(WIDTH) for name in norms}
    weights |= {name.replace("weight", "bias"): np.zeros(len(w)) for name, w in weights.items()}
    save_file(
        {name: w.astype(np.float32) for name, w in weights.items()}, folder / "model.safetensors"
    )
    config = {"num_hidden_layers": LAYERS, "num_attention_heads": 1, "layer_norm_eps": 1e-12}
    (folder / "config.json").write_text(json.dumps({"model_type": "bert", **config}))
    shutil.copy(find_model("default") / TOKENIZER, folder)
    return folder


@pytest.fixture(scope="module")
def train(base, shared, tmp_path_factory):
    def run(**changes):
        recipe = training.Recipe(
            str(base), epochs=1, shares={"semcor": 0.1}, head_learning_rate=3e-3
        )
        folder = tmp_path_factory.mktemp("model")
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("POLYSEME_DATA", str(shared / "data"))
            patch.setenv("NLTK_DATA", str(shared / "data" / "nltk_data"))
            # Reading all of WordNet's definitions takes minutes, and teaches a toy nothing.
            patch.setattr("polyseme.training.embeddings.definition_text", lambda words, _: words[0])
            training.train(replace(recipe, **changes), folder)
        return folder

    return run


@pytest.fixture(scope="module")
def adapted(train):
    return train(rank=4)


def lemmas(model):
    return [word.lemma for word in Tagger(model=model).tag(TEXT).words]


def test_an_adapter_ships_without_its_base_and_tags(adapted):
    assert not list(adapted.glob("*.onnx"))
    assert lemmas(adapted) == ["dog", "cat", "sit", "house"]


def test_two_processes_can_make_the_first_use_together_without_pytorch(adapted, tmp_path):
    program = (
        "import sys, polyseme; sys.modules['torch'] = None\n"
        f"assert polyseme.Tagger(model={str(adapted)!r}).tag({TEXT!r}).words"
    )
    environment = {**os.environ, "POLYSEME_CACHE": str(tmp_path)}
    both = [subprocess.Popen([sys.executable, "-c", program], env=environment) for _ in range(2)]
    assert [process.wait() for process in both] == [0, 0]
    assert sum(path.is_dir() for path in (tmp_path / "models").iterdir()) == 1


def test_a_student_learns_from_a_teacher(train, adapted):
    second_round = {
        "shares": {"semcor": 0.02},
        "batches_a_step": 2,
        "muon_learning_rate": 1e-4,
        "word_learning_rate": 1e-3,
    }
    student = train(
        teacher=str(adapted), plain_words=2_000, definitions=16_000, second_round=second_round
    )
    assert lemmas(student) == lemmas(adapted)


def test_another_base_is_refused(base, tmp_path, monkeypatch):
    monkeypatch.setenv("POLYSEME_CACHE", str(tmp_path))
    monkeypatch.setenv("POLYSEME_BASE", str(base))
    shutil.copytree(find_model("accurate"), tmp_path / "copy")
    with pytest.raises(ResourceError, match="does not hold"):
        lemmas(tmp_path / "copy")
