"""Features that are plain Python functions, and the way from compiled code to them."""

import ctypes
import math
import threading
from numbers import Number
from typing import Any

import numpy as np

from checkers.checks import blame
from checkers.side_view import SideView
from learner.value.linear.lists import Function, name_of

# Compiled code knows a function by its place here, so none is ever taken out.
_functions: list[Function] = []
_adding, _failure = threading.Lock(), threading.local()


class FunctionFailedError(Exception):
    """Compiled code can raise only what it knew of in compiling. This turns into the real error."""

    def __init__(self) -> None:
        raise vars(_failure).pop("error")


def number_of(function: Function) -> int:
    with _adding:
        if all(known is not function for known in _functions):
            _functions.append(function)
        return next(number for number, known in enumerate(_functions) if known is function)


def evaluate(number: int, own: int, opponent: int, kings: int) -> float:
    """A function's value on a board, or NaN if it fails."""
    function, board = _functions[number], SideView.of((own, opponent, kings))
    try:
        x: Any = function(board)
        if (type(x) in _PLAIN or isinstance(x, Number | np.bool_)) and math.isfinite(x):
            return float(x)
        raise ValueError(f"a feature must be a finite number, not {x!r:.60}")
    except BaseException as error:  # Ctrl-C too: nothing can be raised through compiled code
        where = f"{board.game().fen()}, where its own side is Black:\n{board}"
        _failure.error = blame(error, f"in the feature {name_of(function)}, on {where}")
        return math.nan


_PLAIN = bool, int, float
_CALLBACK = ctypes.CFUNCTYPE(ctypes.c_double, *[ctypes.c_int64] * 4)(evaluate)
ADDRESS = ctypes.cast(_CALLBACK, ctypes.c_void_p).value
