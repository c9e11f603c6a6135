"""Text that may exist in English, Chinese or both."""

import re
from dataclasses import dataclass

from django.utils.translation import get_language

HAN = re.compile(r"[\u3400-\u9fff]")
BILINGUAL_SEPARATOR = "||"


@dataclass(frozen=True, slots=True)
class Text:
    en: str = ""
    zh: str = ""

    @classmethod
    def parse(cls, written: str) -> "Text":
        """Read "Black || 黑色", or text in one language, which its script decides."""
        first, separator, second = map(str.strip, written.partition(BILINGUAL_SEPARATOR))
        if separator and (HAN.search(second) or not HAN.search(first)):
            return cls(first, second)
        if separator:
            return cls(second, first)
        return cls(zh=first) if HAN.search(first) else cls(en=first)

    @property
    def forms(self) -> tuple[str, ...]:
        if self.en and self.zh and self.en != self.zh:
            return self.en, self.zh
        return (self.en or self.zh,) if self.en or self.zh else ()

    def __bool__(self) -> bool:
        return bool(self.en or self.zh)

    def __str__(self) -> str:
        """The active language's text, or else the other one."""
        return self.zh if self.zh and (not self.en or in_chinese()) else self.en


def in_chinese() -> bool:
    return (get_language() or "").startswith("zh")
