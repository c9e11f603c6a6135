"""The parts that a word can play in a sentence. Each language's cues.toml lists the wordings of each."""

from enum import StrEnum, auto


class Cue(StrEnum):
    # Joints
    STOP = auto()
    COMMA = auto()
    GAP = auto()  # a space where the script has none
    BUT = auto()
    SO = auto()
    BECAUSE = auto()
    AND = auto()
    OR = auto()
    FILLER = auto()
    THE = auto()
    A = auto()
    OF = auto()  # joins a description to its noun, or stands for the noun

    # What kind of statement it is
    WANT = auto()
    DEMAND = auto()  # said of a product on the page, it asks to buy it: "want", but not "prefer"
    SEE = auto()
    TO_BE = auto()
    MUST = auto()
    SOFT = auto()
    ONLY = auto()
    WITH = auto()
    FOR = auto()
    USE = auto()  # ends a purpose that stands before its noun
    PERSON = auto()
    RELATIVE = auto()
    MINE = auto()
    OWN = auto()
    PAST = auto()
    NARRATION = auto()

    # Negation and changes of mind
    NOT = auto()
    REFUSE = auto()  # may also follow what it refuses
    RATHER_THAN = auto()
    OR_ELSE = auto()  # 不是A就是B wants either
    LACKING = auto()  # a prefix that may be part of a product's own claim
    FREE = auto()  # follows what a product lacks
    DISMISS = auto()
    ANY = auto()
    INDIFFERENT = auto()
    NEEDLESS = auto()
    FINE = auto()
    REMOVE = auto()
    LIFT = auto()  # with OFF later in the clause, it removes
    OFF = auto()
    FILTER = auto()  # what shoppers call a constraint
    ALSO = auto()
    INSTEAD = auto()
    SWAP = auto()
    OOPS = auto()
    SET = auto()
    SAME = auto()
    UNDO = auto()
    BACK = auto()
    EARLIER = auto()
    ORIGINAL = auto()
    FRESH = auto()
    NEW_TOPIC = auto()
    KEEP = auto()

    # Amounts
    AT_MOST = auto()
    AT_LEAST = auto()
    OR_LESS = auto()
    OR_MORE = auto()
    AROUND = auto()
    EXACTLY = auto()
    BETWEEN = auto()
    TO = auto()
    FROM = auto()
    MARGIN = auto()
    SPACE = auto()  # what a product has to fit into
    THAN = auto()
    RAISE = auto()
    LOWER = auto()
    DOUBLE = auto()
    HALVE = auto()
    EACH = auto()
    MORE = auto()
    LESS = auto()
    MOST = auto()
    LEAST = auto()
    TOO = auto()
    ENOUGH = auto()
    NOT_ENOUGH = auto()
    SORT = auto()

    # Products that were shown
    THIS = auto()
    THAT = auto()
    IT = auto()
    THEM = auto()
    ONE = auto()
    SEVERAL = auto()
    BOTH = auto()
    ALL = auto()
    OTHER = auto()

    # Acts
    ADD = auto()
    ADDED = auto()
    TOSS = auto()  # adds or removes, by what follows it
    INTO = auto()
    TAKE = auto()
    SETTLE = auto()  # takes a product only where the clause says nothing else
    BUY = auto()
    ANOTHER = auto()
    CART = auto()
    EMPTY = auto()
    CHECKOUT = auto()
    HEDGE = auto()
    IF = auto()
    POLITE = auto()
    COMPARE = auto()
    LIKE = auto()
    SIMILAR = auto()
    NEXT = auto()
    UNREJECT = auto()
    YES = auto()
    NO = auto()

    # Questions
    ASKS = auto()
    OPENS_QUESTION = auto()  # only at the start of a clause
    WHAT = auto()
    WHICH = auto()
    HOW_MUCH = auto()
    DETAILS = auto()
    STOCK = auto()
    WHEN = auto()

    # The shopper's own needs
    ALLERGY = auto()  # follows its cause
    ALLERGIC_TO = auto()  # stands before it
    ARRIVE = auto()


REFUSALS = frozenset({Cue.NOT, Cue.REFUSE, Cue.RATHER_THAN})
BOUNDS = frozenset({Cue.AT_MOST, Cue.AT_LEAST, Cue.OR_LESS, Cue.OR_MORE, Cue.AROUND, Cue.EXACTLY, Cue.BETWEEN})
WISHING = frozenset(
    {Cue.WANT, Cue.SEE, Cue.MUST, Cue.SOFT, Cue.ONLY, Cue.BUY, Cue.TAKE, Cue.INSTEAD, Cue.SET, Cue.FINE}
)
