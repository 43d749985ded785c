"""Refusing a user's number, in words."""

from numbers import Integral, Real
from typing import Any


def check_number(name: str, value: Any, low: float, high: float, whole: bool = False) -> None:
    is_number: bool = isinstance(value, Integral if whole else Real)
    if not is_number or not low <= value <= high:
        kind = "a whole number" if whole else "a number"
        raise ValueError(f"{name} must be {kind} from {low:,} to {high:,}, not {value!r}")


def blame(error: BaseException, where: str) -> BaseException:
    """Mark an error as the user's own code's, so that a command reports it with no traceback."""
    error.add_note(f"That was {where}")
    vars(error)["in_users_code"] = True
    return error
