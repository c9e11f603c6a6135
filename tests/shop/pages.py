"""Reading a rendered page as a shopper would."""

import html
import re


def text_of(response):
    main = response.text.partition("<main")[2].partition("</main>")[0]
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", main)).split())


def card_names(response):
    return [html.unescape(name) for name in re.findall(r'<h3><a href="[^"]*">(.*?)</a></h3>', response.text)]


def facet(response, label):
    return next((facet for facet in response.context["results"].facets if facet.label == label), None)


def counts(response, label):
    found = facet(response, label)
    return {option.label: option.products for option in (*found.options, *found.folded)}


def ticking(response, label, *names):
    """The parameters that ticking these boxes sends."""
    found = facet(response, label)
    options = [option for option in (*found.options, *found.folded) if option.label in names]
    return {options[0].name: [option.value for option in options]}
