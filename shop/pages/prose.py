"""A merchant's text, plain or HTML, made safe to show."""

import html

import nh3
from django.utils.html import linebreaks
from django.utils.safestring import SafeString, mark_safe

SUMMARY_LENGTH = 160

# Structure only. Styles, scripts, forms and frames go, and so does h1, which is the page's own.
_TAGS = {
    *("p", "br", "hr", "div", "blockquote", "pre", "code", "h2", "h3", "h4", "h5", "h6", "ul", "ol", "li"),
    *("dl", "dt", "dd", "table", "caption", "thead", "tbody", "tfoot", "tr", "th", "td"),
    *("a", "img", "figure", "figcaption", "b", "strong", "i", "em", "u", "s", "small", "sub", "sup"),
}
_SPANS = {"colspan", "rowspan"}
_CLEANER = nh3.Cleaner(tags=_TAGS, attributes={"a": {"href"}, "img": {"src", "alt"}, "th": _SPANS, "td": _SPANS})


def as_html(text: str) -> SafeString:
    if nh3.is_html(text):
        return mark_safe(_CLEANER.clean(text))
    return mark_safe(linebreaks(html.unescape(text).strip(), autoescape=True))


def summary_of(text: str) -> str:
    """The opening words, as plain text."""
    plain = html.unescape(nh3.clean(text.replace("<", " <"), tags=set()))
    return " ".join(plain.split())[:SUMMARY_LENGTH]
