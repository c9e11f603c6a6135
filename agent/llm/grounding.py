"""Whether a sentence of the model's may reach the shopper. In doubt it may not: there is the built-in reply."""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _

from agent.llm.evidence import Evidence
from agent.llm.figures import figures_in
from catalog.search.names import GROUPS_BY_KEY
from catalog.search.spelling import commonness
from catalog.search.words import normalize, singular
from catalog.text import HAN

TAG = re.compile(r"\[p(\d{1,15})\]")
LONGEST_SENTENCE = 400
LONGEST_BRAND = 6  # Chinese characters

_NOT_PROSE = re.compile(
    r"[{}<>\[\]`|\\_@#=]|://|www\.|\w\.(?:com|net|org|cn|io)\b|(?![0-9])\d|[\x00-\x1f\ud800-\udfff]"
)
# The shop itself reports on the cart, on what it remembers and on what is safe.
_THE_SHOPS_TO_SAY = re.compile(
    r"\b(cart|basket|allerg\w+|safe (for|to)|(nut|peanut|gluten|dairy|lactose|soy|egg)s?.free)\b"
    r"|\b(i|we)(['’](ve|ll)| have| will)? (just |now )?(add|order|plac|reserv|remember|sav|remov|appl)\w*"
    r"|购物车|过敏|放心[吃食]|(已|已经|帮你|帮您|为你|为您)(添加|加入|加购|下单|记住|记下|预留|删除)"
)
# What a salesperson is tempted to promise. Each needs the same word in the evidence.
_PROMISE = re.compile(
    r"\b(discount|coupon|promo|voucher|warrant|guarantee|refund|return|shipping|delivery|review|rated|rating|stars"
    r"|best.?sell|half\b|twice|sold out|out of stock|nothing (match|fit|meet)|no (match|product|result)"
    r"|(couldn.t|could not|can.t|cannot) find|for free|free of charge)"
    r"|优惠|折扣|打折|[0-9一二三四五六七八九]折|半价|赠|免费|保修|质保|退货|退款|包邮|运费|好评|销量|缺货|售罄|没有?找到|没有符合"
)
_DENIAL = re.compile(r"\b(no|not|without|lacks?|unlike|than|instead|rather|if)\b|n['’]t\b|[不没无非比]|如果")
# "… versus 2 kg for [p7]" speaks of the product that follows.
_CONTRAST = re.compile(r"\b(versus|vs|against|compared (to|with))\b.* (for|on|of|with)( the)? $")
_ACRONYM = re.compile(r"(?<![A-Za-z])[A-Z]{2,4}(?![A-Za-z])")
_WORD = re.compile(r"[^\W\d_\u3400-\u9fff]+(?:['’][a-z]+)?")
_NAME = re.compile(r"(?<![A-Za-z])[a-z]?[A-Z][A-Za-z]*(?: [A-Z][A-Za-z]*(?!['’][mdlv]))*")
_RUN_OF_HAN = re.compile(f"{HAN.pattern}+")
_BRITISH_SPELLINGS = (("our", "or"), ("is", "iz"), ("ll", "l"), ("tre", "ter"), ("cos", "coz"), ("ium", "um"))
# After a brand, these go on with the sentence. Anything else would go on with a product's name.
_AFTER_A_BRAND = frozenset("的这那是和与或也都在有更最则家品旗")


class Objection(TextChoices):
    FORM = "form", _("It is not plain prose in the shopper's language")
    PRODUCT = "product", _("It names a product or brand that is not in the result")
    FIGURE = "figure", _("It has a price or figure that is not in the result")
    FEATURE = "feature", _("It gives a product a feature that is not listed for it")
    CLAIM = "claim", _("It claims what only the shop can say")
    LOOSE_END = "loose_end", _("It leans on a sentence that was withheld")
    QUESTION = "question", _("The shop has a question of its own")


def objection_to(sentence: str, subject: int | None, evidence: Evidence) -> Objection | None:
    """`subject` is the product that the sentences before it named last."""
    prose = TAG.sub(" ; ", sentence)
    plain = normalize(prose)
    if len(sentence) > LONGEST_SENTENCE or _NOT_PROSE.search(plain) or (evidence.chinese and not HAN.search(prose)):
        return Objection.FORM
    if any(int(pk) not in evidence.products for pk in TAG.findall(sentence)):
        return Objection.PRODUCT
    if _THE_SHOPS_TO_SAY.search(plain) or not all(_is_stated(word[0], evidence) for word in _PROMISE.finditer(plain)):
        return Objection.CLAIM
    if not all(_has_true_figures(text, owners, evidence) for text, owners in _stretches(sentence, subject)):
        return Objection.FIGURE
    if any(_claims_too_much(normalize(text), owners, evidence) for text, owners in _stretches(sentence, subject)):
        return Objection.FEATURE
    strange = _has_strange_name(prose, evidence) or _has_strange_chinese(plain, evidence)
    return Objection.PRODUCT if strange or any(title in plain for title in evidence.other_titles) else None


def _stretches(sentence: str, subject: int | None) -> Iterator[tuple[str, list[int]]]:
    """A figure belongs to the product named last before it. Ahead of any name, it may also be the next one's."""
    opening, *rest = TAG.split(sentence)
    named = [int(pk) for pk in rest[::2]]
    yield opening, [*filter(None, [subject]), *named[:1]]
    for pk, text, following in zip_longest(named, rest[1::2], named[1:]):
        contrast = _CONTRAST.search(text) if following else None
        yield text[: contrast.start() if contrast else None], [pk]
        if contrast:
            yield contrast[0], [following]


def _has_true_figures(text: str, owners: Sequence[int], evidence: Evidence) -> bool:
    products = [evidence.products[pk] for pk in owners or evidence.products]
    own = [figure for product in products for figure in product.figures]
    margins = [*evidence.limits, *(figure for product in products for figure in product.margins)]
    # A fee or a threshold in a policy must not pass for a product's price.
    terms = evidence.terms if not owners or _PROMISE.search(normalize(text)) else ()
    return all(
        figure.is_among([*own, *terms]) or (figure.relative and figure.is_among([*margins, *evidence.terms]))
        for figure in figures_in(text)
    )


def _claims_too_much(plain: str, owners: Sequence[int], evidence: Evidence) -> bool:
    lacking = frozenset.intersection(*(evidence.products[pk].lacks for pk in owners)) if owners else ()
    clauses = [clause for clause in re.split(r"[,;:]", plain) if not _DENIAL.search(clause)]
    names = (
        re.compile(rf"(?<![a-z]){re.escape(name)}(?![a-z])") for name in (*lacking, *evidence.unmet) if name in plain
    )
    return any(name.search(clause) for name in names for clause in clauses)


def _has_strange_name(prose: str, evidence: Evidence) -> bool:
    lines = [{singular(word) for word in _words(line)} for line in evidence.lines]

    def is_known(words: Sequence[str]) -> bool:
        plain = len(words) == 1 and words[0] in evidence.plain_words and words[0] not in evidence.brands
        return plain or any(line.issuperset(map(singular, words)) for line in lines)

    prose = _ACRONYM.sub(lambda word: word[0] if word[0].lower() in evidence.brands else " ; ", prose)
    for name in _NAME.finditer(prose):
        words = [word for word in _words(normalize(name[0])) if word != "i"]
        if not name.start() and words and not evidence.chinese and words[0] not in evidence.brands:
            words = words[1:]
        if words and not is_known(words):
            return True
    # A name in small letters gives itself away by being no English word.
    return not all(
        is_known([word]) or (_is_english(word) and not evidence.chinese) for word in _words(normalize(prose))
    )


def _has_strange_chinese(plain: str, evidence: Evidence) -> bool:
    for run in _RUN_OF_HAN.findall(plain):
        if not evidence.chinese and not _is_stated(run, evidence):
            return True
        for start in range(len(run)):
            ends = range(start + 2, min(start + LONGEST_BRAND, len(run)) + 1)
            if end := max((end for end in ends if run[start:end] in evidence.brands), default=0):
                following = "" if run[end : end + 1] in _AFTER_A_BRAND else run[end : end + 2]
                if not any(run[start:end] in line and following in line for line in evidence.lines):
                    return True
    return False


def _words(plain: str) -> list[str]:
    return [re.sub(r"(n['’]t|['’][a-z]+)$", "", word) or word for word in _WORD.findall(plain)]


def _is_english(word: str) -> bool:
    american = (word.replace(*pair) for pair in _BRITISH_SPELLINGS)
    known = len(word) < 3 or any(map(commonness, (word, singular(word), *american))) or word in GROUPS_BY_KEY
    return known or any(commonness(word[:cut]) and commonness(word[cut:]) for cut in range(4, len(word) - 3))


def _is_stated(text: str, evidence: Evidence) -> bool:
    return any(text in line for line in evidence.lines)
