"""What a cell means. Each function takes its text, and gives a value or says what is wrong."""

import re
import unicodedata
from contextlib import suppress

from catlib.classroom.problems import problem_name

FORMAT = 1  # the newest version of the experiment's files; see docs/csv-format.md
NO_ANSWER = ("", "na", "nan")  # the last two are how R and NumPy write a blank
TRUTH = {"true": 1, "yes": 1, "false": 0, "no": 0}


def as_text(cell: object) -> str:
    """A cell as it would be typed. pandas turns 7 into 7.0 in any column that has a blank."""
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return unicodedata.normalize("NFC", str(cell)).replace("\ufeff", "").strip()


def participant(text: str) -> str:
    """An id stays text, so that 007, 7 and NA are three people."""
    if not text:
        raise ValueError("Every trial must say who did it.")
    if "\n" in text:
        raise ValueError("It runs over several lines, so a quotation mark may be astray.")
    return " ".join(text.split())


def problem(text: str) -> str:
    """A type or a concept. A type's number may have come through a spreadsheet, as 2.0."""
    return problem_name(re.sub(r"[.,]0+$", "", text))


def whole_number(text: str) -> float:
    """Such as 12 or 12.0; but not 1.000 or 1,000, which is one in some countries only."""
    if not (found := re.fullmatch(r"([+-]?\d{1,15})([.,]00?)?", text)):
        raise ValueError("It must be a whole number, with no thousands separator.")
    return float(found[1])


def correct(text: str) -> int:
    """1 for a right answer and 0 for a wrong one."""
    with suppress(KeyError):
        return TRUTH[text.lower()]
    if not re.fullmatch(r"[01]([.,]0+)?", text):
        raise ValueError("It must be 1 or 0, TRUE or FALSE, or blank on a row that is no trial.")
    return int(text[0])


def version(text: str) -> int:
    """Which format the experiment wrote the row in, or 0 if it came from elsewhere."""
    if text and whole_number(text) > FORMAT:
        raise ValueError(f"This catlib reads formats up to {FORMAT}; update it to read this file.")
    return int(whole_number(text)) if text else 0


def gist(text: str) -> str:
    """What is left of any cell once a spreadsheet has been at it: 1.50 and 1,5 are the same."""
    text = " ".join(text.lower().split())
    with suppress(ValueError):
        return f"{float(TRUTH.get(text, text.replace(',', '.'))):.9g}"
    return text
