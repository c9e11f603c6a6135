import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent.conversations import open_conversation
from agent.widget import frames

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("demo")]

text = st.text(st.characters(exclude_categories=()), max_size=40) | st.sampled_from(["\ud800", "a\0b", "<script>"])
anything = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | text,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(text, inner, max_size=3),
    max_leaves=6,
)
turns = st.fixed_dictionaries(
    {"key": text, "text": text.map("a kettle {}".format)},
    optional={"recall": text, "seen": st.integers(), "viewing": st.integers()},
)
fields = st.dictionaries(st.sampled_from(["key", "text", "command", "recall", "seen", "viewing", "show"]), anything)


@given(st.lists(text | (turns | fields | anything).map(json.dumps), min_size=1, max_size=4))
def test_any_frame_gets_a_panel_or_an_error(written):
    conversation = open_conversation("127.0.0.1").id
    for one in written:
        frame = frames.answer(conversation, one, "127.0.0.1", "en").frame
        assert frame["type"] in ("panel", "error")
        assert "<script" not in frame.get("html", "")
