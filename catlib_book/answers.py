"""Check a reader's answer to an exercise, and say what is off without giving it away."""

import math
from dataclasses import dataclass
from decimal import Decimal
from numbers import Real
from typing import Any

Plain = float | str | list["Plain"]


def plain(value: Any) -> Plain:
    """A number, a string or a list of them, whichever of NumPy's or pandas's types it came as."""
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, str | bool):
        return str(value)
    if isinstance(value, Real | Decimal):
        return float(value)
    if isinstance(value, list | tuple | range):
        return [plain(item) for item in value]
    raise TypeError(f"An answer is a number, a string or a list, not a {type(value).__name__}.")


def as_typed(value: Any) -> str:
    """An answer as one would type it in its box on the page, or nothing if it is not one."""
    try:
        value = plain(value)
    except (TypeError, OverflowError):
        return ""
    if isinstance(value, list):
        return ", ".join(map(as_typed, value))
    return value if isinstance(value, str) else f"{value:.10g}"


def variables(count: int) -> list[str]:
    """The names to which the reader assigns an exercise's answers."""
    return ["answer"] if count == 1 else [f"answer_{n}" for n in range(1, count + 1)]


def blank_cell(questions: list[str]) -> str:
    """The cell in which to answer an exercise that asks for these values, if any."""
    pairs = zip(variables(len(questions)), questions, strict=True)
    return "\n".join(["# Your work\n", *(f"{name} = ...  # {words}" for name, words in pairs)])


@dataclass(frozen=True)
class Answer:
    """The value that an exercise asks for, which a number may miss by `within`."""

    question: str
    value: Plain
    within: float = 0
    nudge: str = ""

    def check(self, given: Any, name: str = "answer") -> tuple[bool, str]:
        """Whether `given` is right, and a message for the reader."""
        if given is ... or given is None:
            return False, f"{self.question}: set {name} to have it checked."
        try:
            fault = _fault(plain(given), plain(self.value), self.within)
        except (TypeError, OverflowError):
            fault = f"it should be {_kind(self.value)}, but it is of type {type(given).__name__}"
        if fault:
            return False, f"{self.question}: not yet, {fault}. {self.nudge}".strip()
        return True, f"{self.question}: right."


def _kind(value: Plain) -> str:
    if isinstance(value, list):
        return f"a list of {len(value)}"
    return "text, in quotes" if isinstance(value, str) else "a number"


def _fault(given: Plain, right: Plain, within: float) -> str:
    """What is wrong with `given`, or nothing."""
    match given, right:
        case list(), list() if len(given) == len(right):
            return _list_fault(given, right, within)
        case [only], float() | str():
            return _fault(only, right, within)
        case str(), str():
            return "" if _bare(given) == _bare(right) else f"“{given[:40]}” is not the one"
        case float(), float():
            return _number_fault(given, right, within)
    return f"it should be {_kind(right)}, but it is {_kind(given)}"


def _bare(text: str) -> str:
    return " ".join(text.casefold().split()).removeprefix("type ")


def _list_fault(given: list[Plain], right: list[Plain], within: float) -> str:
    faults = [_fault(g, r, within) for g, r in zip(given, right, strict=True)]
    if not any(faults):
        return ""
    unmatched = list(given)
    for item in right:
        for match in [g for g in unmatched if not _fault(g, item, within)][:1]:
            unmatched.remove(match)
    if not unmatched:
        return "the items are right but their order is not"
    return "; ".join([f"at item {n}, {fault}" for n, fault in enumerate(faults, 1) if fault][:3])


def _number_fault(given: float, right: float, within: float) -> str:
    def near(number: float) -> bool:
        return abs(number - right) <= within + 1e-9

    if near(given):
        return ""
    if math.isnan(given):
        return "it is NaN, which is not a number"
    if near(-given):
        return f"{given:g} has the wrong sign"
    if within < abs(right) < 1 and near(given / 100):
        return f"{given:g} looks like a percentage, and a proportion is wanted"
    return f"{given:g} is too {'high' if given > right else 'low'}"
