"""Every string for people has Chinese, and the compiled catalogs are the current ones."""

import gettext
import io
import re

import pytest
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from django.utils import translation
from django.utils.translation import trans_real
from django.utils.translation.template import templatize

from tests.servers import ROOT

KEYWORDS = DEFAULT_KEYWORDS | {"gettext_lazy": None, "gettext_noop": None, "ngettext_lazy": (1, 2)}
KEYWORDS |= {"pgettext_lazy": ((1, "c"), 2)}
CATALOGS = sorted(ROOT.glob("locale/*/zh_Hans/LC_MESSAGES/django.po"))


def messages_in(path):
    source = path.read_text(encoding="utf-8")
    if path.suffix != ".py":
        source = "\n".join(line.strip() for line in templatize(source).splitlines())
    for _, message, _, context in extract("python", io.BytesIO(source.encode()), KEYWORDS):
        singular = message if isinstance(message, str) else message[0]
        yield f"{context}\x04{singular}" if context else singular


def read(path):
    with path.open("rb") as file:
        return read_po(file, locale="zh_Hans")


def test_every_string_has_chinese():
    sources = [path for folder in ("shop", "agent", "catalog") for path in (ROOT / folder).rglob("*.py")]
    sources += [path for path in (ROOT / "templates").rglob("*") if path.suffix in (".html", ".txt")]
    with translation.override("zh-hans"):
        known = {key if isinstance(key, str) else key[0] for key, _ in trans_real.catalog()._catalog.items()}
    found = {(message, str(path.relative_to(ROOT))) for path in sources for message in messages_in(path)}
    assert len(found) > 100
    assert sorted(entry for entry in found if entry[0] not in known) == []


@pytest.mark.parametrize("path", CATALOGS, ids=lambda path: path.parts[-4])
def test_compiled_translations_are_current(path):
    def entries(compiled):
        return {key: text for key, text in gettext.GNUTranslations(io.BytesIO(compiled))._catalog.items() if key}

    fresh = io.BytesIO()
    write_mo(fresh, read(path))
    assert entries(path.with_suffix(".mo").read_bytes()) == entries(fresh.getvalue()), "run `make translations`"


@pytest.mark.parametrize("path", CATALOGS, ids=lambda path: path.parts[-4])
def test_translations_use_only_the_values_that_they_are_given(path):
    def names(text):
        return set(re.findall(r"%\((\w+)\)", text if isinstance(text, str) else " ".join(text)))

    assert [message.id for message in read(path) if message.id and names(message.string) - names(message.id)] == []


def test_areas_agree_on_a_string_that_they_share():
    """Django merges the catalogs, so one area's wording would silently replace another's."""
    wordings = {}
    for path in CATALOGS:
        for message in filter(lambda message: message.id, read(path)):
            wordings.setdefault((message.context, message.id), set()).add(str(message.string))
    assert {key: found for key, found in wordings.items() if len(found) > 1} == {}
