"""The frames that follow a turn's first cards on the socket. docs/model.md lists them."""

import logging
from collections.abc import Awaitable, Callable

from django.contrib.sessions.backends.base import SessionBase
from django.utils import translation

from agent.faults import log_without_message
from agent.llm import inspector
from agent.llm.running import refined_aloud
from agent.llm.trace import Trace
from agent.panel import Panel
from agent.threads import in_thread
from agent.turn import Taken
from agent.widget.frames import Frame, panel_frame

logger = logging.getLogger(__name__)


async def relay(
    first: Panel, taken: Taken, session: SessionBase, language: str, send: Callable[[Frame], Awaitable[None]]
) -> None:
    key = taken.request.key
    wording: Frame = {"type": "wording", "key": key, "language": first.language}

    async def tell(news: Panel | str) -> None:
        if isinstance(news, str):
            await send(wording | {"reply": news, "refining": True})
        else:
            await send(await in_thread(panel_frame, taken.before.id, news, key) | {"type": "refined", "refining": True})

    refined = await refined_aloud(first, taken, tell)
    panel = refined.panel
    last = wording | {"reply": panel.reply, "refining": False, "version": panel.version, "recall": panel.recall}
    try:
        last |= await in_thread(_for_staff, refined.trace, session, language)
    except Exception as error:
        log_without_message(logger, "The inspector", error)
    await send(last)


def _for_staff(trace: Trace, session: SessionBase, language: str) -> Frame:
    with translation.override(language):
        return {"inspection": inspector.inspection(trace)} if inspector.is_staff(session) else {}
