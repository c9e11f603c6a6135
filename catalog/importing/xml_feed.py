"""An RSS or Atom product feed -> rows, under a header of the tags that it uses."""

from collections.abc import Iterator
from contextlib import closing
from functools import lru_cache
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse
from django.utils.translation import gettext as _

from catalog.importing.errors import UnusableFile
from catalog.importing.plan import Source
from catalog.importing.spool import Spool

ITEMS = ("item", "entry")


def feed_rows(path: Path, source: Source) -> Iterator[tuple[int, list[str]]]:
    tags: dict[str, None] = {}

    def rows() -> Iterator[list[str]]:
        for item in _items(path):
            tags.update(dict.fromkeys(item))
            yield [item.get(tag, "") for tag in tags]

    # The header is known only at the end.
    with closing(Spool(rows())) as spool:
        yield 1, list(tags)
        yield from enumerate(spool, 2)


def _items(path: Path) -> Iterator[dict[str, str]]:
    above: list[Element] = []
    try:
        with path.open("rb") as file:
            for event, element in iterparse(file, ("start", "end")):
                if event == "start":
                    above.append(element)
                    continue
                above.pop()
                if above and _name(element.tag) in ITEMS:
                    yield _fields(element)
                    above[-1].remove(element)
    except ParseError as error:
        message = _("This is not valid XML: the fault is on line %(line)s (%(error)s).")
        raise UnusableFile(message % {"line": error.position[0], "error": error}) from error
    except (DefusedXmlException, ValueError, LookupError) as error:
        raise UnusableFile(_("The file cannot be opened: %(error)s") % {"error": error}) from error


def _fields(item: Element) -> dict[str, str]:
    """A tag that is repeated gives several lines."""
    fields: dict[str, str] = {}
    for child in item:
        name, text = _name(child.tag), _joined(child) if len(child) else (child.text or "").strip()
        fields[name] = f"{fields[name]}\n{text}" if fields.get(name, text) != text else text
    return fields


def _joined(element: Element) -> str:
    parts = {_name(part.tag): (part.text or "").strip() for part in element}
    if "attribute_name" in parts:
        return f"{parts['attribute_name']}: {parts.get('attribute_value', '')}"
    return " ".join(filter(None, map(str.strip, element.itertext())))


@lru_cache(maxsize=1024)
def _name(tag: str) -> str:
    return tag.rpartition("}")[2]
