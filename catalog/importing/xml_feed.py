"""An RSS or Atom product feed -> rows, under a header of the tags that it uses."""

from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse
from django.utils.translation import gettext as _

from catalog.importing.errors import UnusableFile
from catalog.importing.plan import Source

ITEMS = ("item", "entry")


def feed_rows(path: Path, source: Source) -> Iterator[tuple[int, list[str]]]:
    tags = list(dict.fromkeys(tag for item in _items(path) for tag in item))
    yield 1, tags
    for number, item in enumerate(_items(path), 2):
        yield number, [item.get(tag, "") for tag in tags]


def _items(path: Path) -> Iterator[dict[str, str]]:
    above: list[Element] = []
    try:
        with path.open("rb") as file:
            for event, element in iterparse(file, ("start", "end")):
                if event == "start":
                    above.append(element)
                    continue
                above.pop()
                if above and _name(element) in ITEMS:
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
        parts = {_name(part): (part.text or "").strip() for part in child}
        if "attribute_name" in parts:
            text = f"{parts['attribute_name']}: {parts.get('attribute_value', '')}"
        else:
            text = " ".join(filter(None, map(str.strip, child.itertext())))
        name = _name(child)
        fields[name] = f"{fields[name]}\n{text}" if fields.get(name, text) != text else text
    return fields


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2]
