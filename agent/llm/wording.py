"""The model's stream -> the sentences that the shopper sees, set among those that only the shop may say."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from agent.llm.evidence import Evidence
from agent.llm.grounding import TAG, Objection, objection_to
from agent.llm.triage import is_open_to_wording
from agent.reply import joined, parts_of
from agent.turn import Taken
from catalog.text import in_chinese

MOST_SENTENCES = 4
MOST_HEARD = 6  # a model that goes on beyond these is not waited for

_END = re.compile(r"[.!?](?=\s)|[。！？\n]")
_THINKING = re.compile(r"(?s)^.*</think(?:ing)?>|<think(?:ing)?>.*$")
_DECORATION = re.compile(r"\*+|^\s*(?:[-•]\s|\d[.)]\s*$)")
_LOOSE_TAG = re.compile(r"[\[【]\s*[pP]\s*(\d+)\s*[\]】]")
_NOTHING_TO_ADD = re.compile(r"\W*(ok|okay)?\W*", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Frame:
    """The built-in reply without the parts that the model may put in its own words."""

    before: str
    after: str
    optional: bool  # nothing was taken out, so the model may have nothing to add
    recommends: bool  # what was taken out recommended a product, so the wording has to
    gap: str

    def around(self, wording: str) -> str:
        return self.gap.join(filter(None, (self.before, wording, self.after)))


def frame_of(taken: Taken) -> Frame | None:
    """None if the built-in reply is all there is to say."""
    scene, record = taken.scene, taken.scene.record
    if not is_open_to_wording(scene):
        return None
    parts = [part for part in parts_of(scene, taken.reading.not_understood) if part.text]
    open_places = [place for place, part in enumerate(parts) if part.rewordable]
    closing = len(parts) - bool(parts and _is_question(parts[-1].text))
    place = open_places[-1] if open_places else closing
    before, after = (joined([p for p in some if not p.rewordable]).text for some in (parts[:place], parts[place:]))
    return Frame(before, after, not open_places, record.searched, "" if in_chinese() else " ")


@dataclass
class Wording:
    frame: Frame
    evidence: Evidence
    sentences: list[str] = field(default_factory=list)
    withheld: list[tuple[str, Objection]] = field(default_factory=list)
    _heard: str = ""
    _count: int = 0
    _verdicts: dict[tuple[str, int | None], Objection | None] = field(default_factory=dict)

    @property
    def reply(self) -> str:
        """Empty until there is something to show."""
        if not self.sentences or (self.frame.recommends and not any(map(TAG.search, self.sentences))):
            return ""
        text = TAG.sub(lambda tag: self.evidence.products[int(tag[1])].name, self.frame.gap.join(self.sentences))
        return self.frame.around(text)

    @property
    def has_enough(self) -> bool:
        return self._count >= MOST_HEARD

    def hear(self, text: str, *, last: bool = False) -> None:
        self._heard += text
        if last or _END.search(self._heard[-len(text) - 1 :]):
            self._judge(_sentences(self._tagged(_THINKING.sub("", self._heard)), last))

    def _judge(self, sentences: Sequence[str]) -> None:
        """From the start each time, since a closing tag can reveal that all before it was reasoning."""
        self.sentences, self.withheld = [], []
        subject, broken = None, False
        for sentence in sentences[:MOST_HEARD]:
            named = TAG.findall(sentence)
            if (sentence, subject) not in self._verdicts:
                self._verdicts[sentence, subject] = objection_to(sentence, subject, self.evidence)
            objection = self._verdicts[sentence, subject]
            if not objection and broken and not named:
                objection = Objection.LOOSE_END
            if not objection and _is_question(sentence) and _is_question(self.frame.after):
                objection = Objection.QUESTION
            if objection:
                self.withheld.append((sentence, objection))
                subject, broken = None, True
            elif sentence not in self.sentences and len(self.sentences) < MOST_SENTENCES:
                self.sentences.append(sentence)
                subject, broken = int(named[-1]) if named else subject, False
        self._count = len(sentences)

    def _tagged(self, text: str) -> str:
        text = _LOOSE_TAG.sub(r"[p\1]", text)
        titles = [(title, pk) for pk, own in self.evidence.products.items() for title in own.titles if title in text]
        for title, pk in titles:
            text = re.sub(
                rf'\[p{pk}\]\s*[("“（]?{re.escape(title)}[)"”）]?|{re.escape(title)}\s*\(?\[p{pk}\]\)?',
                f"[p{pk}]",
                text,
            )
        for title, pk in sorted(titles, key=lambda pair: -len(pair[0])):
            text = re.sub(rf"(?<![A-Za-z0-9]){re.escape(title)}(?![A-Za-z0-9])", f"[p{pk}]", text)
        return text


def _sentences(text: str, last: bool) -> list[str]:
    ends = [end.end() for end in _END.finditer(text)] + [len(text)] * last
    pieces = (_DECORATION.sub("", text[start:end]) for start, end in zip([0, *ends], ends, strict=False))
    return [" ".join(piece.split()) for piece in pieces if not _NOTHING_TO_ADD.fullmatch(piece)]


def _is_question(text: str) -> bool:
    return text.endswith(("?", "？"))
