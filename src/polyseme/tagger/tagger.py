"""The tagger that users hold."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property
from numbers import Real
from pathlib import Path
from typing import Any, get_args

import numpy as np
from numpy.typing import NDArray

from polyseme.analysis.analyser import Analyser, Progress
from polyseme.corpora import wordnets
from polyseme.corpora.wordnets import WordnetName
from polyseme.encoder.folder import find_model
from polyseme.encoder.model import Model
from polyseme.encoder.session import Provider, default_threads
from polyseme.errors import InputError
from polyseme.knowledge.coarse import coarse_groups
from polyseme.lexicon import Lexicon
from polyseme.methods import Method, find_method
from polyseme.tagger.choose import Choice, Question, choose
from polyseme.tagger.glossary import Glossary, glossary_entries
from polyseme.tagger.languages import model_for, translation_source
from polyseme.tagger.pipeline import Fallback, Pipeline, Ties
from polyseme.tagger.targets import Target, Text, checked_text, nearby, passage_of, several, span_of
from polyseme.text.document import Document, Word
from polyseme.text.passage import Passage, Token

# A text this short is one window, which another thread could only delay.
_ONE_WINDOW = 400
_DERIVED = ("_method", "_pipeline", "lexicon")


class Tagger:
    """Tags text with senses. It loads on first use, pickles, and can be shared by threads.

    Args:
        method: A name, as in "lesk" or "lesk,prior=no"; a saved method's folder; or a `Method`.
        model: "default", "accurate", or a folder that ``polyseme train`` wrote.
        min_confidence: Words below this confidence get no sense.
        threads: How many windows to encode at once; by default one for each core.
        providers: ONNX Runtime's execution providers, in order of preference.
        glossary: (term, definition) pairs, or a mapping of each term to one or more definitions.
        glossary_only: Whether to tag with the glossary alone, and not with WordNet too.
        fallback: What a word gets if the method has no evidence: "first-sense", "random", "none".
        ties: Which of equally good senses wins: WordNet's "first", or a "random" one.
        explain: Whether each word gets an `explanation`.
        coarse: Whether to merge close senses. A group comes out as its most frequent sense.
        wordnet: Another wordnet's name or path, as for `polyseme.wordnet`, or a `Lexicon`.
        language: The text's language. Outside English, the default model is "multilingual".
        translate: A language's code or a wordnet, from which each word gets `translations`.
    """

    def __init__(
        self,
        method: str | Path | Method = "neural",
        model: str | Path = "default",
        *,
        min_confidence: float = 0.0,
        threads: int | None = None,
        providers: Sequence[Provider] | None = None,
        glossary: Iterable[tuple[str, str]] | Mapping[str, str | Sequence[str]] | None = None,
        glossary_only: bool = False,
        fallback: Fallback = "first-sense",
        ties: Ties = "first",
        explain: bool = False,
        coarse: bool = False,
        wordnet: WordnetName = None,
        language: str | None = None,
        translate: WordnetName = None,
    ) -> None:
        for name, value, kind in ("fallback", fallback, Fallback), ("ties", ties, Ties):
            if value not in get_args(kind):
                raise InputError(f"{name} is one of {', '.join(get_args(kind))}, not {value!r}")
        if not isinstance(min_confidence, Real) or not 0 <= float(min_confidence) <= 1:
            raise InputError(f"min_confidence must be from 0 to 1, not {min_confidence}")
        if threads is not None and (not isinstance(threads, int) or threads < 1):
            raise InputError(f"threads must be at least 1, not {threads}")
        if glossary_only and glossary is None:
            raise InputError("glossary_only needs a glossary")
        find_model(model)
        self.method: str | Path | Method = method
        self.model: str | Path = model
        self.min_confidence: float = min_confidence
        self.threads: int | None = threads
        self.providers: Sequence[Provider] | None = (
            [providers] if isinstance(providers, str) else providers
        )
        self.glossary: list[tuple[str, str]] | None = (
            None if glossary is None else glossary_entries(glossary)
        )
        self.glossary_only: bool = glossary_only
        self.fallback: Fallback = fallback
        self.ties: Ties = ties
        self.explain: bool = explain
        self.coarse: bool = coarse
        self.wordnet: WordnetName = wordnet
        self.language: str | None = language
        self.translate: WordnetName = translate
        self._method  # noqa: B018  A wrong name or option fails here, not at the first text.
        if (wordnet, language, translate) != (None, None, None):
            self._pipeline  # noqa: B018

    @cached_property
    def lexicon(self) -> Lexicon:
        """The wordnet that the senses are of."""
        return wordnets.wordnet(self.wordnet, self.language)

    def tag(self, text: Text) -> Document:
        """Tag one text, of any length."""
        passage = passage_of(text)
        (document,) = self._pipeline.run([passage], self._threads_for(passage.text))
        return document

    __call__ = tag

    def pipe(self, texts: Iterable[Text], progress: Progress | None = None) -> Iterator[Document]:
        """Tag many texts, lazily and in order. `progress` gets each count of characters done."""
        passages, at_hand = map(passage_of, several(texts)), isinstance(texts, Sequence)
        return self._pipeline.run(passages, self._threads, progress, at_hand)

    def disambiguate(
        self, text: str, target: Target, *, lemma: str | None = None, pos: str | None = None
    ) -> Word | None:
        """The sense of one word, or None if it has none or falls below `min_confidence`."""
        start, end = span_of(checked_text(text), target, self.lexicon)
        part, offset = nearby(text, start, end)
        span = start - offset, end - offset
        tagged = self.tag(part).words if lemma is None and pos is None else []
        words = [word for word in tagged if (word.start, word.end) == span]
        words = words or list(
            self.tag(Passage(part, tokens=(Token(*span, lemma, pos, True),))).words
        )
        if not words:
            return None
        parts = tuple((first + offset, last + offset) for first, last in words[0].parts)
        return replace(words[0], start=start, end=end, parts=parts)

    def choose(self, text: str, span: Target, definitions: Sequence[str]) -> Choice:
        """Which of these definitions fits the word at `span`."""
        (choice,) = choose(self._model, [(text, span, definitions)], threads=1)
        return choice

    def choose_many(self, questions: Iterable[Question]) -> Iterator[Choice]:
        """`choose` for many (text, span, definitions), lazily and in order."""
        return choose(self._model, questions, self._threads)

    def embed(self, texts: Iterable[str]) -> NDArray[np.float32]:
        """A unit vector for each text, a row each. Texts that mean the same lie close together."""
        model = self._model
        rows = list(model.embed(map(checked_text, several(texts)), self._threads))
        return np.array(rows, np.float32).reshape(-1, model.width)

    @cached_property
    def _method(self) -> Method:
        return find_method(self.method)

    @cached_property
    def _pipeline(self) -> Pipeline:
        method, lexicon, glossary = self._method, self.lexicon, None
        if not (method.any_wordnet or lexicon.is_wordnet):
            raise InputError(f"{method.name} works with WordNet 3.0 only, not {lexicon.name}")
        if self.glossary is not None:
            if method.labels:
                raise InputError("a method with labels of its own cannot use a glossary too")
            glossary = Glossary(self.glossary, lexicon, self.glossary_only)
        analyser = Analyser.of(
            model_for(self.model, lexicon),
            self.providers,
            encode=method.uses_encoder or glossary is not None,
            joint=method.joint,
            lexicon=lexicon,
        )
        groups = coarse_groups(lexicon) if self.coarse else None
        into = translation_source(self.translate, lexicon)
        decisions = self.fallback, self.ties, self.explain, groups, into
        return Pipeline(analyser, method, self.min_confidence, glossary, *decisions)

    @property
    def _model(self) -> Model:
        return self._pipeline.analyser.load_model()

    @property
    def _threads(self) -> int:
        return self.threads or default_threads()

    def _threads_for(self, text: str) -> int:
        return 1 if len(text) < _ONE_WINDOW else self._threads

    def __setattr__(self, name: str, value: object) -> None:
        for derived in _DERIVED:  # A changed setting takes effect at the next use.
            vars(self).pop(derived, None)
        super().__setattr__(name, value)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name not in _DERIVED}

    def __repr__(self) -> str:
        return f"Tagger(method={self.method!r}, model={str(self.model)!r})"


def tag(text: Text) -> Document:
    """Tag one text with the default model."""
    return _default_tagger().tag(text)


@cache
def _default_tagger() -> Tagger:
    return Tagger()
