"""A tool call's arguments, parsed. instructions.py describes the same fields to the model."""

import json
from typing import Annotated, Any, Literal, TypeAlias

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator

from agent.commands import MOST_OF_ONE_ITEM, Id, Subject
from agent.llm.messages import Fault, ToolCall, ToolError
from agent.models.model_use import Outcome

Product: TypeAlias = Annotated[Id, BeforeValidator(lambda tag: tag.strip("[]p ") if isinstance(tag, str) else tag)]


class Arguments(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, data: Any) -> Any:
        """Models fill in the fields that they have no use for."""
        return {name: v for name, v in data.items() if v not in (None, "")} if isinstance(data, dict) else data


class Wanted(Arguments):
    attribute: str
    op: Literal["between", "any_of", "none_of", "high", "low"]
    min: float | None = None
    max: float | None = None
    values: tuple[str | bool, ...] = Field((), max_length=20)
    prefer: bool = False
    allergy: bool = False
    lasting: bool = False


class Revise(Arguments):
    want: tuple[Wanted, ...] = Field((), max_length=10)
    drop: tuple[str, ...] = Field((), max_length=40)
    reject: tuple[Product, ...] = ()
    compare: tuple[Product, ...] = ()
    about: Product | None = None
    more: bool = False
    unmet: tuple[str, ...] = Field((), max_length=8)


class Propose(Arguments):
    action: Literal["add", "set_quantity", "remove"]
    product: Product
    quantity: int = Field(1, ge=0, le=MOST_OF_ONE_ITEM)


class ProductDetails(Arguments):
    product: Product


class Differences(Arguments):
    products: tuple[Product, ...] = Field(min_length=2, max_length=5)


class Policy(Arguments):
    topic: Subject


class Guide(Arguments):
    category: str


BY_TOOL: dict[str, type[Arguments]] = {
    "revise": Revise,
    "propose": Propose,
    "product_details": ProductDetails,
    "differences": Differences,
    "policy": Policy,
    "buying_guide": Guide,
}


def parse(call: ToolCall) -> Arguments:
    try:
        data = json.loads(call.arguments or "{}")
    except (ValueError, RecursionError):
        raise Fault(Outcome.MALFORMED) from None
    if call.name not in BY_TOOL:
        raise ToolError(f"There is no such tool. The tools are {', '.join(BY_TOOL)}.")
    try:
        return BY_TOOL[call.name].model_validate(data)
    except ValidationError as error:
        first = error.errors(include_input=False)[0]
        raise ToolError(f"{'.'.join(map(str, first['loc']))}: {first['msg']}") from None
