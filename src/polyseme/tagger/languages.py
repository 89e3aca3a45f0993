"""The model and the wordnets that go with a language."""

from pathlib import Path

from polyseme.corpora.wordnets import WordnetName, named_or_of_language
from polyseme.encoder.folder import Settings, find_model
from polyseme.errors import InputError
from polyseme.lexicon import Lexicon
from polyseme.lexicon.languages import ENGLISH


def model_for(model: str | Path, lexicon: Lexicon) -> str | Path:
    if lexicon.language == ENGLISH:
        return model
    if model == "default":
        return "multilingual"
    if not Settings.read(find_model(model)).multilingual:
        raise InputError(f"the model {model} reads only English; leave it out, or use multilingual")
    return model


def translation_source(translate: WordnetName, lexicon: Lexicon) -> Lexicon | None:
    """The wordnet of a language's code, or one that is named, if `lexicon` has links to it."""
    if translate is None:
        return None
    target = named_or_of_language(translate)
    for each in (lexicon, target) if lexicon != target else ():
        if not each.interlingua.numbers.any():
            links = "; put IndoWordNet's english-hindi-linked.tsv in its folder" * each.numbered
            raise InputError(f"{each.name} has no links to other wordnets to translate by{links}")
    return target
