"""What requests may hold. OpenAPI shows the docstrings and descriptions."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, model_validator

MAX_TEXTS = 10_000
MAX_DEFINITIONS = 1_000
MAX_DEFINITION = 2_000
MAX_TERM = 200
MAX_WITH_ALTERNATIVES = 200_000
"""Characters. The answer is about a hundred times as long."""

# Any limit makes Pydantic refuse half a surrogate pair too, as the command does.
Text = Annotated[str, Field(min_length=0)]
Id = Annotated[str | int | None, Field(description="Comes back with the answer.")]
Term = Annotated[str, Field(min_length=1, max_length=MAX_TERM)]
Pos = Literal["n", "v", "a", "r"]

_EXAMPLE = "She sat on the bank and watched the boats."


class _Question(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown_field(cls, given: Any) -> Any:
        """Stop at the first, where Pydantic would describe each of any number."""
        known = cls.model_fields
        if not isinstance(given, dict):
            raise ValueError("expected a JSON object")
        for name in given:
            if name not in known:
                raise ValueError(f"there is no field {name[:40]!a}; use {', '.join(known)}")
        return given


class TagOptions(_Question):
    method: str | None = Field(None, description="By default, the server's first.")
    min_confidence: float | None = Field(
        None, ge=0, le=1, description="Words below this confidence get no sense."
    )
    coarse: bool | None = Field(None, description="Merge senses that readers can't tell apart.")
    explain: bool = Field(False, description="Say why each sense won.")
    alternatives: bool = Field(
        False, description="Rank each word's candidates, and add `senses` and `names`."
    )


class InputText(_Question):
    text: Text
    id: Id = None


class TagQuestion(TagOptions, InputText):
    model_config = ConfigDict(json_schema_extra={"examples": [{"text": _EXAMPLE}]})


class BatchQuestion(TagOptions):
    model_config = ConfigDict(
        json_schema_extra={"examples": [{"texts": [_EXAMPLE, {"id": "b", "text": "Banks lend."}]}]}
    )
    texts: list[Text | InputText] = Field(
        max_length=MAX_TEXTS, fail_fast=True, description="One without an id gets its position."
    )


class ChooseQuestion(_Question):
    model_config = ConfigDict(
        json_schema_extra={
            "examples": [
                {
                    "text": _EXAMPLE,
                    "start": 15,
                    "end": 19,
                    "definitions": ["a business that lends money", "the land beside a river"],
                }
            ]
        }
    )
    text: Text
    start: int = Field(ge=0, description="Where the word begins, in code points.")
    end: int = Field(ge=1)
    definitions: list[Annotated[str, Field(min_length=1, max_length=MAX_DEFINITION)]] = Field(
        min_length=1, max_length=MAX_DEFINITIONS, fail_fast=True
    )
    id: Id = None
