"""Which rows mention a phrase, and how well."""

import math

import numpy as np

from catalog.search.index import Index
from catalog.search.segment import Mask, Rows, Values
from catalog.search.words import BODY, TITLE, terms


def mentions(index: Index, phrases: tuple[str, ...], *, in_title: bool = False) -> Mask:
    """The rows that have every term of at least one phrase."""
    found = np.zeros(index.size, bool)
    for phrase in phrases:
        wanted = set(terms(phrase))
        if not wanted:
            continue
        complete = index.alive.copy()
        for term in wanted:
            having = np.zeros(index.size, bool)
            for field in (TITLE,) if in_title else (TITLE, BODY):
                having[index.postings(field + term).rows] = True
            complete &= having
        found |= complete
    return found


def relevance(index: Index, phrases: tuple[str, ...], rows: Rows) -> Values:
    """How well each row matches its best phrase: about 1 for a full match in a title, more for rare words."""
    best = np.zeros(len(rows), np.float32)
    for phrase in phrases:
        wanted = set(terms(phrase))
        scores = np.zeros(index.size, np.float32)
        for term in wanted:
            for field in (TITLE, BODY):
                having, weights = index.postings(field + term)
                scores[having] += weights * math.log(1 + index.size / (1 + len(having))) / (4 * len(wanted))
        best = np.maximum(best, scores[rows])
    return best
