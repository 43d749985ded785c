"""Lists of features: the ready-made ones, and a user's own, however it is given."""

import re
import runpy
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from checkers.checks import blame
from checkers.files import user_path
from checkers.pieces import CROWNING_ROW, SQUARES
from learner.value.linear.phrases import Phrase

Function = Callable[[Any], Any]
Feature = Phrase | Function
MOST_FEATURES = 1000


def _for_both(*texts: str) -> tuple[Phrase, ...]:
    own = (Phrase.read(f"own {text}") for text in texts)
    return tuple(phrase for each in own for phrase in (each, each.opposite()))


BOOK = _for_both("pieces", "kings", "pieces threatened")
READY_MADE = {
    "six": BOOK,
    "back row": _for_both("men on 1-4"),
    "centre": _for_both("men on 10 11 14 15 18 19"),
    "advanced men": _for_both("men on 21-28"),
    "nearly crowned": _for_both("men on 25-28"),
    "central kings": _for_both("kings on 10 11 14 15 18 19 22 23"),
    "mobility": _for_both("moves"),
    "bridge": _for_both("men on 1 3"),
    "edges": _for_both("pieces on 4 5 12 13 20 21 28 29"),
    "double corner": _for_both("pieces on 1 5 6"),
    "single corner": _for_both("men on 4"),
    "every square": _for_both(
        *(f"men on {square}" for square in SQUARES if square not in CROWNING_ROW["black"]),
        *(f"kings on {square}" for square in SQUARES),
    ),
}


def read_features(given: str | Path | Function | Iterable[Any]) -> tuple[Feature, ...]:
    """From a list, from phrases between commas, or from a .py file with a list FEATURES.

    >>> [*map(str, read_features("back row, own kings on 14,15"))]
    ['own men on 1-4', 'opponent men on 29-32', 'own kings on 14 15']
    """
    features: list[Feature] = []
    for each in _items(given):
        if isinstance(each, str):
            features += _named(" ".join(each.lower().split()))
        elif isinstance(each, Phrase) or callable(each):
            features.append(each)
        else:
            raise ValueError(f"a feature is a phrase or a function, not {each!r:.60}")
        if len(features) > MOST_FEATURES:
            raise ValueError(f"a model has at most {MOST_FEATURES} features")
    if not features:
        raise ValueError("a model needs at least one feature")
    return tuple(features)


def name_of(feature: Feature | str) -> str:
    if isinstance(feature, Phrase | str):
        return str(feature)
    return str(getattr(feature, "__name__", type(feature).__name__))


def shortened(features: tuple[Feature, ...], names: Iterable[str]) -> list[str | Function]:
    """The list, with each of these ready-made ones in it given by its name."""
    short: list[str | Function] = []
    while features:
        fitting = (name for name in names if features[: len(READY_MADE[name])] == READY_MADE[name])
        name, first = next(fitting, ""), features[0]
        short.append(name or (str(first) if isinstance(first, Phrase) else first))
        features = features[len(READY_MADE[name]) if name else 1 :]
    return short


def _named(text: str) -> tuple[Phrase, ...]:
    if text.startswith(("own", "opponent")):
        return (Phrase.read(text),)
    if text not in READY_MADE:
        raise ValueError(
            f"{text!r:.60} is not a feature. Give six or patterns, or a list of phrases such as "
            f'"own men on 1-4" and of these: {", ".join(READY_MADE)}'
        )
    return READY_MADE[text]


def _items(given: Any) -> Iterable[Any]:
    if isinstance(given, Path) or (isinstance(given, str) and given.lower().endswith(".py")):
        return _run_file(user_path(given))
    if isinstance(given, str):
        return filter(str.strip, re.split(r",(?!\s*[0-9])", given))  # squares may have commas too
    return given if isinstance(given, Iterable) and not isinstance(given, Phrase) else [given]


def _run_file(path: Path) -> Iterable[Any]:
    path.open("rb").close()
    try:
        listed = runpy.run_path(str(path)).get("FEATURES")
    except Exception as error:
        raise blame(error, f"in running {path}") from error.__cause__
    if not isinstance(listed, list | tuple):
        raise ValueError(f"{path} must have a list called FEATURES")
    return listed
