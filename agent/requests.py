"""One turn as a client sends it, over REST or the socket."""

from typing import Self

from django.utils.translation import gettext as _
from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from agent.commands import Id, TaggedPublic

MAX_TEXT_LENGTH = 2000
MAX_RECALL_LENGTH = 60_000


class Refusal(Exception):
    """The turn was not taken and nothing changed. The message is for the shopper."""

    status = 400


class TooManyTurns(Refusal):
    status = 429


class NoSuchConversation(Refusal):
    status = 404


class TurnRequest(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    key: str = Field(min_length=1, max_length=200, description="Chosen by the client. Sent again, it changes nothing.")
    text: str | None = Field(None, max_length=MAX_TEXT_LENGTH)
    command: TaggedPublic | None = None
    recall: str | None = Field(None, max_length=MAX_RECALL_LENGTH, description="From an earlier panel.")
    seen: Id | None = Field(None, description="The version that the shopper was looking at.")
    viewing: Id | None = Field(None, description="The product whose page is open.")

    @model_validator(mode="after")
    def _has_text_or_command(self) -> Self:
        if bool(self.text and self.text.strip()) == (self.command is not None):
            raise ValueError("send either text or a command")
        return self


def parse_turn(data: object) -> TurnRequest:
    try:
        return TurnRequest.model_validate(data)
    except ValidationError as error:
        first = error.errors(include_input=False)[0]
        if first["loc"] == ("text",) and first["type"] == "string_too_long":
            message = _("That message is too long. Please keep it to 2,000 characters.")
        else:
            place = ".".join(map(str, first["loc"])) or "body"
            message = _("That request is not valid (%(problem)s).") % {"problem": f"{place}: {first['msg']}"[:200]}
        raise Refusal(message) from None
