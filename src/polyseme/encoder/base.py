"""Pretrained base encoders, read into one naming scheme without PyTorch."""

import json
import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

from polyseme.encoder.pieces import CASES
from polyseme.errors import ResourceError
from polyseme.text.windows import MAX_PIECES

Weights = dict[str, NDArray[np.float32]]
POSITIONS = MAX_PIECES + 2
MATRICES = ("attend", "merge", "expand", "reduce")
"""Each layer's linear maps, stored as (outputs, inputs). `attend` stacks query, key and value."""

_FILES = ("config.json", "tokenizer.json", "model.safetensors")
_LAYER_NAMES = {
    r"attention\.(self\.query|attn\.q)": "query",
    r"attention\.(self\.key|attn\.k)": "key",
    r"attention\.(self\.value|attn\.v)": "value",
    r"attention\.(output\.dense|attn\.o)": "merge",
    r"attention\.(output\.)?LayerNorm": "merge_norm",
    r"intermediate\.dense": "expand",
    r"output\.dense": "reduce",
    r"output\.LayerNorm": "reduce_norm",
}


@dataclass(frozen=True)
class Shape:
    """What the weights alone don't say about an encoder."""

    layers: int
    heads: int
    epsilon: float


def base_folder(base: str, revision: str | None = None) -> Path:
    """A folder with the encoder's files: `base` itself, or its download from Hugging Face."""
    folder = Path(base)
    if not folder.is_dir():
        from huggingface_hub import hf_hub_download

        try:
            for name in _FILES:
                folder = Path(hf_hub_download(base, name, revision=revision)).parent
        except Exception as error:  # The hub's errors share no base class across its releases.
            raise ResourceError(
                f"cannot download {base} from Hugging Face ({type(error).__name__}); connect to"
                f" the internet, or set POLYSEME_BASE to a folder with its {', '.join(_FILES)}"
            ) from error
    if missing := [name for name in _FILES if not (folder / name).is_file()]:
        raise ResourceError(f"{folder} lacks {', '.join(missing)}")
    return folder


def read_base(folder: Path) -> tuple[Shape, Weights]:
    """The weights of a BERT or MPNet encoder."""
    config = json.loads((folder / "config.json").read_text(encoding="utf-8"))
    if config.get("model_type") not in ("bert", "mpnet"):
        raise ResourceError(f"{folder} holds neither a BERT nor an MPNet encoder")
    shape = Shape(
        config["num_hidden_layers"], config["num_attention_heads"], config["layer_norm_eps"]
    )
    stored = {
        re.sub(r"^(bert|mpnet)\.", "", name)
        .replace(".gamma", ".weight")
        .replace(".beta", ".bias"): value
        for name, value in load_file(folder / "model.safetensors").items()
    }
    positions = stored["embeddings.position_embeddings.weight"]
    weights = {
        "words": stored["embeddings.word_embeddings.weight"],
        "cases": np.zeros((CASES, positions.shape[1]), np.float32),
        "input_norm.weight": stored["embeddings.LayerNorm.weight"],
        "input_norm.bias": stored["embeddings.LayerNorm.bias"],
    }
    if config["model_type"] == "bert":
        segment = stored["embeddings.token_type_embeddings.weight"][0]
        weights["positions"] = positions[:POSITIONS] + segment
    else:
        weights["positions"] = positions[2 : POSITIONS + 2]  # MPNet counts from its padding id.
        table = stored["encoder.relative_attention_bias.weight"]
        weights["distance_bias"] = table[_distance_buckets()].transpose(2, 0, 1).copy()
    for name, value in stored.items():
        for pattern, ours in _LAYER_NAMES.items():
            if match := re.fullmatch(rf"encoder\.layer\.(\d+)\.{pattern}\.(weight|bias)", name):
                weights[f"layers.{match[1]}.{ours}.{match.groups()[-1]}"] = value
    for layer in range(shape.layers):
        for kind in ("weight", "bias"):
            parts = [weights.pop(f"layers.{layer}.{p}.{kind}") for p in ("query", "key", "value")]
            weights[f"layers.{layer}.attend.{kind}"] = np.concatenate(parts)
    return shape, weights


def _distance_buckets() -> NDArray[np.intp]:
    """MPNet's 32 buckets: 16 a direction, exact below 8 and logarithmic up to 128."""
    offset = np.arange(POSITIONS)[None, :] - np.arange(POSITIONS)[:, None]
    distance = np.abs(offset)
    far = 8 + (2 * np.log2(np.maximum(distance, 8) / 8)).astype(np.intp)
    buckets: NDArray[np.intp] = np.where(distance < 8, distance, np.minimum(far, 15))
    return np.where(offset > 0, buckets + 16, buckets)
