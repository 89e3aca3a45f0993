"""Train the heads of `polyseme.figurative` for one encoder."""

import argparse
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch.nn.functional import dropout, embedding_bag

from polyseme.encoder.folder import find_model
from polyseme.encoder.model import load_model
from polyseme.errors import PolysemeError
from polyseme.figurative.expectations import Expectations
from polyseme.figurative.finder import scenes_of
from polyseme.figurative.heads import Head, Heads, fingerprint
from polyseme.knowledge.preferences import shipped_preferences
from polyseme.training.figure_lessons import Lesson, lessons_in, training_texts

_BATCH = 128
_RAREST_TRAIT = 2
# Traits' embeddings are most of the file, and rounded ones compress well.
_STEP = 1 / 64


@dataclass(frozen=True)
class HeadRecipe:
    networks: int = 1
    """How many to train and average. On little data, one alone depends much on its seed."""
    hidden: int = 64
    epochs: int = 8
    rate: float = 2e-3
    decay: float = 0.1
    input_dropout: float = 0.4
    trait_dropout: float = 0.2
    trait_scale: float = 3.0
    lean: float = 0.0
    """Added to the log-odds of every figure, so that a probability of one half divides best."""


RECIPES = {
    "verbs": HeadRecipe(lean=0.7),
    "names": HeadRecipe(networks=3, epochs=14, input_dropout=0.55, lean=-0.25),
    "nouns": HeadRecipe(epochs=12, input_dropout=0.5),
}


def train_heads(data: str | Path, model: str | Path = "default") -> Heads:
    """Heads for a model, from the corpora under the folder `data`."""
    return fit_heads(*gather_lessons(data, model), model)


def gather_lessons(
    data: str | Path, model: str | Path
) -> tuple[dict[str, list[Lesson]], Expectations]:
    texts, loaded = training_texts(Path(data)), load_model(find_model(model))
    expectations = Expectations.learn(loaded, shipped_preferences(loaded.lexicon).uses)
    return lessons_in(scenes_of(texts, model), texts, expectations), expectations


def fit_heads(
    lessons: Mapping[str, Sequence[Lesson]], expectations: Expectations, model: str | Path
) -> Heads:
    heads = {part: fit_head(lessons[part], recipe) for part, recipe in RECIPES.items()}
    return Heads(fingerprint(find_model(model)), expectations, **heads)


def fit_head(lessons: Sequence[Lesson], recipe: HeadRecipe) -> Head:
    """The networks' hidden layers side by side, so that it gives the mean of their scores."""
    fitted = [_fit_network(lessons, recipe, seed) for seed in range(recipe.networks)]
    return Head(
        fitted[0].traits,
        np.hstack([each.embeddings for each in fitted]),
        np.vstack([each.weights for each in fitted]),
        np.hstack([each.output / len(fitted) for each in fitted]),
        np.mean([each.output_bias for each in fitted], 0),
    )


def _fit_network(lessons: Sequence[Lesson], recipe: HeadRecipe, seed: int) -> Head:
    counts = Counter(trait for lesson in lessons for trait in lesson.traits)
    traits = sorted(trait for trait, count in counts.items() if count >= _RAREST_TRAIT)
    row_of = {trait: row for row, trait in enumerate(traits, 1)}
    unknown = len(traits) + 1
    rows = torch.tensor([[row_of.get(each, unknown) for each in one.traits] for one in lessons])
    numbers = torch.from_numpy(np.array([lesson.numbers for lesson in lessons], np.float32))
    mean, spread = numbers.mean(0), numbers.std(0).clamp(min=0.05)
    numbers = numbers.sub_(mean).div_(spread)
    allowed = torch.from_numpy(np.array([lesson.allowed for lesson in lessons]))
    right = torch.from_numpy(np.array([lesson.right for lesson in lessons]))

    with torch.random.fork_rng():
        torch.manual_seed(seed)
        first = torch.nn.Linear(numbers.shape[1], recipe.hidden)
        last = torch.nn.Linear(recipe.hidden, right.shape[1])
        table = torch.zeros(unknown + 1, recipe.hidden, requires_grad=True)
        parameters = [*first.parameters(), *last.parameters(), table]
        optimiser = torch.optim.AdamW(
            parameters, recipe.rate, weight_decay=recipe.decay, fused=True
        )
        batches = [
            batch
            for _ in range(recipe.epochs)
            for batch in torch.split(torch.randperm(len(rows)), _BATCH)
        ]
        schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0, len(batches))
        # Drawing a fresh mask for each step would take longer than the step.
        masks = dropout(torch.ones(16 * _BATCH, numbers.shape[1]), recipe.input_dropout)
        for batch in batches:
            kept = dropout(torch.full(rows[batch].shape, recipe.trait_scale), recipe.trait_dropout)
            hidden = first(numbers[batch] * masks[torch.randint(len(masks), batch.shape)])
            hidden += embedding_bag(
                rows[batch], table, mode="sum", per_sample_weights=kept, padding_idx=unknown
            )
            scores = last(dropout(hidden.relu(), 0.3)).masked_fill(~allowed[batch], -1e4)
            losses = scores.logsumexp(1) - scores.masked_fill(~right[batch], -1e4).logsumexp(1)
            optimiser.zero_grad()
            torch.autograd.backward(losses.mean())
            optimiser.step()
            schedule.step()

    with torch.no_grad():
        embeddings = (table * recipe.trait_scale / _STEP).round() * _STEP
        scaled = first.weight / spread
        embeddings[0] = first.bias - scaled @ mean
        last.bias[1:] += recipe.lean
        arrays = (each.detach().numpy() for each in (embeddings, scaled, last.weight, last.bias))
        return Head(np.array(traits), *arrays)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        "python -m polyseme.training.figure_heads", description=__doc__
    )
    parser.add_argument("data", help="the folder that holds the labelled corpora")
    parser.add_argument("--model", default="default")
    parser.add_argument("--output", "-o", required=True, help="the .npz file to write")
    given = parser.parse_args()
    try:
        train_heads(given.data, given.model).write(given.output)
    except PolysemeError as error:
        parser.exit(2, f"polyseme: {error}\n")
