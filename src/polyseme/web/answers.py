"""The shapes of the answers, for OpenAPI alone: the command's own writers make them."""

from typing import Any

from pydantic import BaseModel, Field


class Refusal(BaseModel):
    detail: str = Field(description="The cause, in one line.")


class Alternative(BaseModel):
    id: str = Field(description="Its place in the document's `senses`.")
    probability: float


class Word(BaseModel):
    start: int = Field(description="In code points, and not in UTF-16 units or bytes.")
    end: int
    text: str
    lemma: str
    pos: str | None = Field(description="n, v, a or r.")
    key: str | None = Field(description="The sense key, if the wordnet has keys.")
    synset: str | None
    confidence: float
    parts: list[list[int]] = Field([], description="Each span of a split phrasal verb.")
    fallback: bool = Field(False, description="Whether the method had no evidence.")
    translations: list[str] = Field([], description="If the server has `--translate`.")
    definition: str = Field("", description="Of a glossary's sense.")
    explanation: str = Field("", description="With `explain`.")
    alternatives: list[Alternative] = Field([], description="With `alternatives`. Best first.")


class Sense(BaseModel):
    lemma: str
    pos: str | None
    key: str | None
    synset: str | None
    definition: str
    synonyms: list[str]


class Name(BaseModel):
    start: int
    end: int
    text: str
    kind: str = Field(description="person, group or location.")


class Document(BaseModel):
    id: str | int
    text: str
    words: list[Word] = Field(description="Only those that have a sense.")
    senses: dict[str, Sense] = Field({}, description="With `alternatives`.")
    names: list[Name] = Field([], description="With `alternatives`.")


class Batch(BaseModel):
    documents: list[Document] = Field(description="In the order of `texts`.")


class Choice(BaseModel):
    id: str | int
    choice: int = Field(description="The index of the best definition, from 0.")
    probabilities: list[float] = Field(description="In the order of `definitions`.")


class Lookup(BaseModel):
    query: str
    lexicon: str
    senses: list[dict[str, Any]] = Field(description="Each with its definition and relations.")
    namesakes: list[dict[str, Any]] = Field(description="What a name may be short for.")


class Score(BaseModel):
    measure: str
    score: float
    synsets: list[str] = Field(description="The two that give the score.")


class Similarity(BaseModel):
    a: str
    b: str
    lexicon: str
    results: list[Score]
    explanation: dict[str, Any] = Field({}, description="With `explain`.")


class Health(BaseModel):
    status: str
    queued: int = Field(description="How many requests are waiting or running.")


class Offer(BaseModel):
    version: str
    lexicon: str
    language: str
    methods: list[str] = Field(description="The first is the default.")
    max_body: int = Field(description="In bytes.")
