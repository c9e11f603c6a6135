"""The frames that follow a turn's first cards on the socket. docs/model.md lists them."""

from collections.abc import Awaitable, Callable

from django.contrib.sessions.backends.base import SessionBase
from django.utils import translation

from agent.llm import inspector
from agent.llm.loop import Refined
from agent.llm.running import refined_aloud
from agent.panel import Panel
from agent.threads import in_thread
from agent.turn import Taken
from agent.widget.frames import Frame, panel_frame


async def relay(
    first: Panel, taken: Taken, session: SessionBase, language: str, send: Callable[[Frame], Awaitable[None]]
) -> None:
    key = taken.request.key

    async def tell(news: Panel | str) -> None:
        if isinstance(news, str):
            await send({"type": "wording", "key": key, "reply": news, "language": first.language, "refining": True})
        else:
            await send(await in_thread(panel_frame, taken.before.id, news, key) | {"type": "refined", "refining": True})

    refined = await refined_aloud(first, taken, tell)
    await send(await in_thread(_last_frame, refined, key, session, language))


def _last_frame(refined: Refined, key: str, session: SessionBase, language: str) -> Frame:
    panel = refined.panel
    frame = {"type": "wording", "key": key, "reply": panel.reply, "language": panel.language, "refining": False}
    with translation.override(language):
        extra = {"inspection": inspector.inspection(refined.trace)} if inspector.is_staff(session) else {}
    return frame | {"version": panel.version, "recall": panel.recall} | extra
