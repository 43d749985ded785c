"""Refusing a user's number, in words."""

from numbers import Integral, Real
from typing import Any


def check_number(name: str, value: Any, low: float, high: float, whole: bool = False) -> None:
    is_number: bool = isinstance(value, Integral if whole else Real)
    if not is_number or not low <= value <= high:
        kind = "a whole number" if whole else "a number"
        raise ValueError(f"{name} must be {kind} from {low:,} to {high:,}, not {value!r}")
