"""Whole runs: from public data to a model, or from a model and a user's corpus to another."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from random import Random

import torch

from polyseme.corpora.tagged import TaggedText
from polyseme.encoder.adapter import sha256
from polyseme.encoder.base import Shape, base_folder, read_base
from polyseme.encoder.folder import GRAPH, TOKENIZER, Settings, find_model
from polyseme.encoder.graph import read_graph
from polyseme.encoder.model import load_model
from polyseme.encoder.pieces import Piecer
from polyseme.errors import InputError
from polyseme.lexicon import wordnet
from polyseme.methods.saved import check_free
from polyseme.resources.atomic import atomic_path
from polyseme.training.calibrate import fit_temperature
from polyseme.training.curriculum import lessons, training_windows
from polyseme.training.distil import taught
from polyseme.training.embeddings import defined_synsets, definition_embeddings, definition_windows
from polyseme.training.examples import NATURAL, Corpus, Example, ExampleMaker
from polyseme.training.export import export
from polyseme.training.fit import Anchors, Progress, fit
from polyseme.training.network import Network, embed
from polyseme.training.recipes import RECIPES, Recipe
from polyseme.training.senses import BareSenses, FixedSenses, GlossSenses
from polyseme.training.sources import public_corpora, rehearsal_texts
from polyseme.training.store import training_cache
from polyseme.training.transformer import Transformer

_FINE_TUNING_EPOCHS = 3
_ANCHORED_DEFINITIONS = 16_000
_ANCHORED_WINDOWS = 1_200
_SAMPLED_WINDOWS = 400
_LEAST_FINE_TUNING_WINDOWS = 2_000


def train(recipe: Recipe, output: str | Path, progress: Progress = lambda *_: None) -> None:
    """Train a model from public data. Running it again after an interruption resumes it."""
    check_free(Path(output))
    lexicon = wordnet()
    torch.manual_seed(recipe.seed)
    base = base_folder(recipe.base, recipe.revision)
    shape, weights = read_base(base)
    teacher = load_model(find_model(recipe.teacher)) if recipe.teacher else None
    maker = ExampleMaker(lexicon, Piecer(base / TOKENIZER), teacher.piecer if teacher else None)
    progress("Reading corpora", 0, 1)
    corpora, development = public_corpora(maker)
    progress("Reading corpora", 1, 1)

    encoder = Transformer(shape, weights, recipe.rank, recipe.dropout)
    if recipe.frozen_layers:
        encoder.freeze(recipe.frozen_layers)
    synsets = defined_synsets(lexicon, recipe.definitions if teacher else None)
    embeddings = definition_embeddings(lexicon, maker.piecer, encoder, synsets, progress)
    senses = (
        BareSenses(embeddings, encoder.dtype).imitate(teacher.senses, synsets)
        if teacher
        else GlossSenses(lexicon, embeddings, encoder.dtype)
    )
    network = Network(encoder, senses, meanings=bool(recipe.meaning))
    anchors, checkpoints = None, []
    for stage in recipe.rounds:
        random = Random(stage.seed)
        windows = training_windows(stage, teacher, maker, corpora, random, progress)
        anchors = anchors or _anchors(encoder, maker, synsets, embeddings, windows, random)
        checkpoints.append(_checkpoint(stage, windows))
        fit(network, windows, anchors, stage, checkpoints[-1], progress)

    settings = Settings(
        wordnet=lexicon.name,
        base=str(base.absolute()) if Path(recipe.base).is_dir() else recipe.base,
        revision=recipe.revision,
        base_sha256=sha256(base / "model.safetensors"),
        **asdict(shape),
        prior=(),
        temperature=fit_temperature(network, lexicon, list(maker.examples(development["semcor"]))),
        multilingual=bool(recipe.meaning),
        senses_of=recipe.teacher if recipe.rank and recipe.teacher in RECIPES else None,
    )
    _finish(network, settings, base / TOKENIZER, Path(output), windows, checkpoints)


def fine_tune(
    texts: Iterable[TaggedText],
    output: str | Path,
    model: str | Path = "default",
    epochs: int | None = None,
    progress: Progress = lambda *_: None,
) -> int:
    """Adapt a model to tagged texts. On other words, it is taught to answer as it did.

    Without `epochs` it makes three passes, or more over a small corpus. Returns how many sense
    labels it had to leave out, because the key is not a sense of the word that it marks.
    """
    check_free(Path(output))
    corpus, random = Corpus(list(texts)), Random(0)
    start = load_model(find_model(model))
    lexicon, settings = start.lexicon, start.settings
    maker = ExampleMaker(lexicon, start.piecer)
    usable = list(maker.examples(corpus))
    if not usable:
        raise InputError("the corpus has no word tagged with one of that word's WordNet senses")
    epochs = epochs or max(_FINE_TUNING_EPOCHS, _LEAST_FINE_TUNING_WINDOWS // len(usable))
    windows = [[example] for _ in range(epochs) for example in maker.examples(corpus, random)]
    synsets = random.sample(range(lexicon.synset_count), min(len(windows), _ANCHORED_DEFINITIONS))
    rehearsal = Corpus(rehearsal_texts(len(windows), random))
    windows += taught(start, maker, lessons(maker, [rehearsal], random, progress))
    random.shuffle(windows)

    recipe = Recipe(
        sha256(start.encoder_folder / GRAPH), learning_rate=1e-4, head_learning_rate=1e-4
    )
    weights = read_graph(start.encoder_folder / GRAPH)
    shape = Shape(settings.layers, settings.heads, settings.epsilon)
    encoder = Transformer(shape, weights, recipe.rank, recipe.dropout)
    heads = {name: torch.from_numpy(value) for name, value in start.heads.items()}
    network = Network(encoder, FixedSenses(start.senses, heads), settings.multilingual)
    own = {name: torch.tensor(weights[name]) for name in ("mix", "output.weight", "output.bias")}
    own["prior"] = torch.tensor(settings.prior).expand_as(network.prior)
    network.load_state_dict(own, strict=False)

    definitions = definition_windows(lexicon, maker.piecer, synsets)
    checkpoint = _checkpoint(recipe, windows)
    anchors = Anchors(definitions, embed(encoder, definitions))
    fit(network, windows, anchors, recipe, checkpoint, progress)
    _finish(
        network, settings, start.encoder_folder / TOKENIZER, Path(output), windows, [checkpoint]
    )
    given = sum(label.kind == "sense" for text in corpus.texts for label in text.labels)
    return max(0, given - sum(int((~e.null_targets.any(1)).sum()) for e in usable))


def _anchors(
    encoder: Transformer,
    maker: ExampleMaker,
    synsets: Sequence[int],
    embeddings: torch.Tensor,
    windows: list[list[Example]],
    random: Random,
) -> Anchors:
    """Some definitions and some running text, as the untrained encoder embeds them."""
    rows = random.sample(range(len(embeddings)), _ANCHORED_DEFINITIONS)
    texts = [window[0].pieces.codes for window in windows[:_ANCHORED_WINDOWS]]
    return Anchors(
        definition_windows(maker.lexicon, maker.piecer, [synsets[row] for row in rows]) + texts,
        torch.cat([embeddings[rows], embed(encoder, texts)]),
    )


def _checkpoint(recipe: Recipe, windows: list[list[Example]]) -> Path:
    """A name that only the same recipe on the same data has."""
    digest = hashlib.sha256(repr(recipe).encode())
    for example in (example for window in windows for example in window):
        digest.update(example.pieces.codes.tobytes() + example.targets.tobytes())
    return training_cache() / f"checkpoint-{digest.hexdigest()[:16]}.safetensors"


def _finish(
    network: Network,
    settings: Settings,
    tokenizer: Path,
    output: Path,
    windows: list[list[Example]],
    checkpoints: list[Path],
) -> None:
    settings = replace(settings, prior=tuple(round(w, 4) for w in network.prior[NATURAL].tolist()))
    with atomic_path(output) as folder:
        folder.mkdir()
        samples = [window[0].pieces.codes for window in windows[:_SAMPLED_WINDOWS]]
        export(network, settings, tokenizer, folder, samples)
    for checkpoint in checkpoints:
        checkpoint.unlink()
