"""Logistic regression for each target, and its score on examples that it did not see."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from agent.reading.roles.labels import Role, Target
from agent.reading.roles.tagger import STEP, WEIGHTS, Model
from tools.roles.examples import Example, digest, examples, lines

# A role with fewer examples is a slip of the pen.
_FEWEST = 12
# Lines follow one another as conversations, so they are held out in runs.
_RUN, _EVERY = 50, 8


def write_weights() -> None:
    labelled = list(examples(lines()))
    arrays = {"examples": np.array(digest())}
    for target in Target:
        own = [example for example in labelled if example.target == target]
        model = train(own)
        arrays[f"{target}"] = model.weights
        arrays[f"{target}_roles"] = np.array(model.roles)
        arrays[f"{target}_features"] = np.frombuffer("\n".join(model.rows).encode(), np.uint8)
        print(f"{target}: {len(own):,} examples, {held_out_accuracy(own):.1%} right on held-out ones")
    np.savez_compressed(WEIGHTS, allow_pickle=False, **arrays)


def train(labelled: Sequence[Example]) -> Model:
    counts = Counter(example.role for example in labelled)
    labelled = [example for example in labelled if counts[example.role] >= _FEWEST]
    vectorizer = CountVectorizer(analyzer=sorted, min_df=2, dtype=np.float32)
    matrix = vectorizer.fit_transform(example.features for example in labelled)
    fitted = LogisticRegression(C=0.5, fit_intercept=False, max_iter=300).fit(matrix, [e.role.value for e in labelled])
    # For two classes scikit-learn gives one row: the second's score against the first.
    scores = fitted.coef_ if len(fitted.classes_) > 2 else np.vstack([-fitted.coef_, fitted.coef_]) / 2
    weights = np.rint(scores.T / STEP).clip(-127, 127).astype(np.int8)
    kept = np.abs(weights).max(axis=1) > 1
    rows = {feature: row for row, feature in enumerate(vectorizer.get_feature_names_out()[kept])}
    return Model([Role(name) for name in fitted.classes_], rows, weights[kept])


def held_out_accuracy(labelled: Sequence[Example]) -> float:
    model = train([example for example in labelled if example.line // _RUN % _EVERY])
    held_out = [example for example in labelled if not example.line // _RUN % _EVERY]
    return sum(model.odds(example.features).likeliest == example.role for example in held_out) / len(held_out)
