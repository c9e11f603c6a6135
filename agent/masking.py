"""Hiding mail addresses, phone numbers and card numbers in what a shopper typed."""

import re

_MAIL = re.compile(r"(?<![A-Za-z0-9._%+'-])[A-Za-z0-9._%+'-]+[@＠][A-Za-z0-9-]+(?:[.．。][A-Za-z0-9-]+)+")
_NUMBER = re.compile(r"[+＋(（]{0,2}\d(?:[\s.()（）－–-]{0,3}\d){6,}")
_QUOTED = re.compile(r"“([^”]*)”")
_DAY = re.compile(r"\d{4}[.-]\d\d?[.-]\d\d?|\d\d?[.-]\d\d?[.-]\d{4}")
_ROUND_RANGE = re.compile(r"([1-9]\d*[09])\s?[－–-]\s?([1-9]\d*[09])")
_ROUND_AMOUNT = re.compile(r"[1-9]\d{0,3}(?:[ .]?000)+")


def masked(text: str) -> str:
    return _NUMBER.sub(lambda match: match[0] if _is_harmless(match[0]) else "[number]", _MAIL.sub("[mail]", text))


def gives_away(fragment: str, typed: str) -> bool:
    """Whether a piece of a sentence is part of what masking hides. On its own it may look harmless."""
    hidden = [*_MAIL.findall(typed), *(number for number in _NUMBER.findall(typed) if not _is_harmless(number))]
    words = re.findall(r"[a-z]{2,}|\d{2,}", fragment.casefold())
    return any(word in secret.casefold() for secret in hidden for word in words)


def masked_reply(reply: str, typed: str) -> str:
    """The shop quotes the words that it did not understand."""
    return _QUOTED.sub(lambda match: "“…”" if gives_away(match[1], typed) else match[0], reply)


def _is_harmless(number: str) -> bool:
    if ends := _ROUND_RANGE.fullmatch(number):
        return len(ends[2]) < 8 and int(ends[1][:8]) < int(ends[2]) <= 10 * int(ends[1][:8])
    return bool(_DAY.fullmatch(number) or (len(number) < 11 and _ROUND_AMOUNT.fullmatch(number)))
