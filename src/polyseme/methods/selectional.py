"""Resnik's selectional association (1997), for nouns and for the verbs that govern them."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack

from polyseme.analysis.analyser import Analyser, Progress
from polyseme.analysis.context import Context
from polyseme.analysis.syntax import Parser, check_parser
from polyseme.errors import InputError, ResourceError
from polyseme.knowledge.matrices import sparse
from polyseme.knowledge.preferences import ROLES, Preferences, classes_of, shipped_preferences
from polyseme.lexicon import Lexicon, Synset, wordnet
from polyseme.lexicon.tables import gather, spans
from polyseme.methods.arguments import SOMEONE, Arguments, arguments_of, frame_fit
from polyseme.methods.base import Evidence, Method
from polyseme.methods.neighbourhood import check_choice
from polyseme.methods.registry import SAVED
from polyseme.methods.saved import saving
from polyseme.text.passage import Passage

Classes = Literal["all", "best"]

_TABLE = "preferences.npz"
_OPTIONS = ("parser", "classes", "frames", "prior")
_HUMAN = SOMEONE, "social_group%1:14:00::"
# All were fitted on development documents.
_FAINT = 0.05
_NOUN_WEIGHT = 0.15
_VERB_WEIGHT = 0.3
_FRAME_WEIGHT = 0.5


@dataclass(frozen=True, kw_only=True)
class Selectional(Method):
    """Prefers the noun sense that its verb selects, and the verb sense that selects its nouns."""

    name = "selectional"
    parser: Parser = "word-order"
    classes: Classes = "all"
    """Whether all a sense's classes add up or, as in Resnik, only the best counts."""
    frames: bool = True
    """Whether WordNet's frames, such as "Somebody ----s something", weigh in for verbs."""
    prior: bool = True
    preferences: Preferences | None = field(default=None, repr=False)
    """What `fit` learned. By default, the shipped table."""

    def __post_init__(self) -> None:
        check_parser(self.parser)
        check_choice("classes", self.classes, Classes)

    @property
    def prior_weight(self) -> float:
        return float(self.prior)

    def fit(
        self,
        passages: Iterable[Passage | str],
        model: str | Path = "default",
        progress: Progress | None = None,
    ) -> Self:
        """A copy that has learned from this text, whose senses the encoder supplies."""
        if isinstance(passages, str | bytes):
            raise InputError("give a list or other iterable of texts; for one text, write [text]")
        lexicon = wordnet()
        texts = (Passage(each) if isinstance(each, str) else each for each in passages)
        uses = []
        for context in Analyser.of(model, joint=True).contexts(texts, progress=progress):
            words = context.words.with_one_lemma(lexicon)
            verbs, roles, nouns = arguments_of(replace(context, words=words), self.parser)
            best = words.senses[words.ranking(words.scores)[words.starts]]
            senses = np.append(best, lexicon.sense(SOMEONE).index)
            uses.append(np.column_stack([senses[verbs], roles, senses[nouns]]))
        if not sum(map(len, uses)):
            raise InputError("the text has no verb with a subject or an object to learn from")
        return replace(self, preferences=Preferences(lexicon, np.concatenate(uses)))

    def save(self, folder: str | Path) -> None:
        options = {option: getattr(self, option) for option in _OPTIONS}
        with saving(folder, self.name, options=options) as draft:
            (self.preferences or shipped_preferences(wordnet())).write(draft / _TABLE)

    @classmethod
    def load(cls, folder: str | Path) -> Self:
        preferences = Preferences.read(Path(folder, _TABLE), wordnet())
        try:
            options = json.loads(Path(folder, SAVED).read_bytes())["options"]
            return cls(**options, preferences=preferences)
        except (OSError, ValueError, LookupError, TypeError) as error:
            raise ResourceError(f"{Path(folder, SAVED)} is damaged: {error}") from error

    def score(self, context: Context) -> Evidence:
        lexicon, words = context.lexicon, context.words
        preferences = self.preferences or shipped_preferences(lexicon)
        arguments = arguments_of(context, self.parser)
        # A *case* is one candidate of an argument's noun or verb. The nouns' cases come first.
        nouns, of_nouns = _cases(context, arguments.nouns)
        verbs, of_verbs = _cases(context, arguments.verbs)
        candidates, owners = np.concatenate([nouns, verbs]), np.concatenate([of_nouns, of_verbs])
        if not len(candidates):
            return Evidence(np.zeros(len(words.senses)), lambda *_: "")
        governors, roles = context.entries[arguments.verbs], arguments.roles
        slots = np.concatenate(
            [
                preferences.lemma_slots(governors[of_nouns], roles[of_nouns]),
                preferences.sense_slots(context.synsets[verbs], roles[of_verbs]),
            ]
        )
        shares = _class_shares(context, arguments)
        classes = vstack([classes_of(lexicon, context.synsets[nouns]), shares[of_verbs]], "csr")
        fits = _associations(preferences, slots, classes)
        totals = fits.sum(axis=1) if self.classes == "all" else fits.max(axis=1).toarray().ravel()
        weights = np.repeat([_NOUN_WEIGHT, _VERB_WEIGHT], [len(nouns), len(verbs)])
        amounts = weights * np.log1p(totals / _FAINT)
        allowed = np.ones(len(candidates))
        if self.frames:
            human = _human_share(lexicon, shares)[of_verbs]
            allowed[len(nouns) :] = frame_fit(lexicon, words.senses[verbs], roles[of_verbs], human)
            amounts += _FRAME_WEIGHT * np.log(allowed)

        def reason(case: int) -> str:
            verb, role, noun = (int(column[owners[case]]) for column in arguments)
            argument = "a person" if noun < 0 else f'"{context.text_of(noun)}"'
            if totals[case] > 0:
                kind = Synset(lexicon, int(fits[[case]].argmax())).lemmas[0].replace("_", " ")
                whose = f'"{context.text_of(verb)}"' if case < len(nouns) else "this sense"
                example = f", such as {argument}" * (case >= len(nouns))
                return f"{whose} prefers {ROLES[role]}s of the class {kind}{example}"
            if self.frames and case >= len(nouns) and allowed[case] > 1 / 2:
                return f"WordNet's frames allow {argument} as its {ROLES[role]}"
            return ""

        def explain(_: int, candidate: int) -> str:
            reasons = map(reason, (candidates == candidate).nonzero()[0].tolist())
            return "; ".join(dict.fromkeys(filter(None, reasons))) or "no preference favours it"

        # Rounded, so that senses with the same evidence tie whatever the order of the sums.
        scores = np.bincount(candidates, amounts, len(words.senses)).round(5)
        return Evidence(scores.astype(np.float64), explain)


def _cases(context: Context, words: NDArray[np.intp]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The candidates of those words that need an answer, and the place in `words` of each."""
    sizes = np.append(context.words.sizes * (context.wanted & (context.words.sizes > 1)), 0)
    starts = np.append(context.words.starts, 0)[words]
    return spans(starts, starts + sizes[words])


def _class_shares(context: Context, arguments: Arguments) -> csr_array:
    """For each argument, the share of its noun's senses that each class covers."""
    lexicon, arrays = context.lexicon, context.lexicon.arrays
    someone = arrays.sense_entry[lexicon.sense(SOMEONE).index]
    entries = np.append(context.entries, someone)[arguments.nouns]
    senses, owners = gather(arrays.entry_start, entries)
    shares = 1 / np.bincount(owners)[owners]
    evenly = sparse(owners, np.arange(len(senses)), shares, (len(entries), len(senses)))
    return evenly @ classes_of(lexicon, arrays.sense_synset[senses])


def _human_share(lexicon: Lexicon, shares: csr_array) -> NDArray[np.float32]:
    columns = [lexicon.sense(key).synset.index for key in _HUMAN]
    human: NDArray[np.float32] = shares[:, columns].sum(axis=1).clip(0, 1)
    return human


def _associations(
    preferences: Preferences, slots: NDArray[np.intp], classes: csr_array
) -> csr_array:
    """Each row of `classes`, times what its slot's verb gives those classes, if above zero."""
    distinct, rows = np.unique(slots, return_inverse=True)
    terms = preferences.terms(distinct)
    terms.sort_indices()
    found = terms[rows.repeat(np.diff(classes.indptr)), classes.indices]
    return csr_array((classes.data * found.clip(0), classes.indices, classes.indptr), classes.shape)
