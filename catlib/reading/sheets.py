"""Finding the tables in a file, the header in each table, and our columns in each header."""

import csv
import re
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from io import BytesIO, StringIO
from itertools import islice
from sys import intern
from typing import Any

import pandas as pd
from charset_normalizer import from_bytes

from catlib.people.trials import COLUMNS
from catlib.reading.call import Call
from catlib.reading.files import DAMAGED, MAX_BYTES, File, FileError
from catlib.reading.meanings import each, heading, listed, tidy

HEADER_WITHIN = 50  # rows from the top
ENCODINGS = ["utf_8", "utf_16", "cp1252", "mac_roman"]  # any bytes at all are valid in the last
OLD_EXCEL = b"\xd0\xcf\x11\xe0"  # how an .xls begins, and a workbook with a password
JSON = re.compile(r'\s*[\[{]\s*[\[{"]')  # how a list or a record begins
csv.field_size_limit(MAX_BYTES)  # a cell may hold a whole picture

Grid = Sequence[Sequence[Any]]


class NotTrialsError(ValueError):
    """Why a file, or a sheet of a workbook, is not a table of trials."""


def sheets_in(file: File) -> dict[str, Any]:
    """The cells of each sheet of a workbook that opens, by name; or else the file as it is."""
    if file.name.lower().endswith(".xlsx"):
        from openpyxl import load_workbook

        with (
            suppress(*DAMAGED, KeyError, OSError, SyntaxError),
            closing(load_workbook(BytesIO(file.content), read_only=True, data_only=True)) as book,
        ):
            for sheet in book:
                sheet.reset_dimensions()  # which take in cells that have nothing but a format
            return {f"{file.name} [{s.title}]": list(map(tuple, s.values)) for s in book}
    return {file.name: file.content}


def table_in(sheet: Any, file: str, call: Call) -> pd.DataFrame:
    """The rows under the header, by their numbers, without any that are empty or repeat it."""
    if isinstance(sheet, pd.DataFrame):
        _find_header([list(sheet)], file, call)
        return sheet
    if isinstance(sheet, bytes):
        sheet = _split(_text(sheet, file.lower()), file, call)
    top = _find_header(sheet[:HEADER_WITHIN], file, call)
    header, width = sheet[top], len(sheet[top])
    rows = {n: row for n, row in enumerate(sheet[top:], top + 1) if any(row) and row != header}
    if not rows:
        raise NotTrialsError("has no trials")
    even = [row if len(row) == width else (row + (None,) * width)[:width] for row in rows.values()]
    return pd.DataFrame(even, list(rows), list(header), dtype=object)


def renamed(table: pd.DataFrame, file: str, call: Call) -> pd.DataFrame:
    """The table under our names for its columns, without any that have no name.

    A column that has one of our names and another meaning gets ``_in_file`` after it.
    """
    headings = list(map(heading, table))
    moves = {}
    if not set(COLUMNS) <= set(headings):  # only the library's tables mean by it what we do
        moves["skipped"] = "skipped_in_file"
    for role, theirs in call.columns.items():
        if theirs is None or heading(theirs) in headings:
            moves.setdefault(role, f"{role}_in_file")
            moves[heading(theirs)] = role
    if "catlib_format" in headings and "label" not in headings:
        moves["category"] = moves.get("label", "label")

    places: dict[str, int] = {}
    for place, found in enumerate(headings):
        name = moves.get(found, found)
        if name in places and name in COLUMNS:
            raise FileError(f"{file} has two columns called {found}.", file)
        if found and not found.startswith("unnamed:"):  # as pandas heads its row numbers
            places[f"{name}.{place}" if name in places else name] = place
    return table.iloc[:, list(places.values())].set_axis(list(places), axis=1)


def unwanted(table: pd.DataFrame, call: Call) -> Any:
    """The rows that `keep` does not choose. The book's own files, say, may lack its columns."""
    marked, headings = False, list(map(heading, table))
    for name, wanted in call.keep.items():
        if name in headings:
            column = table.iloc[:, headings.index(name)]
            marked |= ~each(column, tidy).isin(map(tidy, wanted)).to_numpy()
    return marked


def _text(data: bytes, name: str) -> str:
    if not data or data.startswith(OLD_EXCEL):
        raise NotTrialsError("is empty, damaged, or not text, .xlsx or .zip")
    if name.endswith(".zip"):
        raise NotTrialsError("does not open as a zip, or is inside too many others")
    if name.endswith(".xlsx"):
        raise NotTrialsError("does not open as an .xlsx workbook")
    # A table is not prose. With a sample of one character, only the bytes' being valid counts.
    found = from_bytes(
        data, steps=1, chunk_size=1, cp_isolation=ENCODINGS, preemptive_behaviour=False
    )
    text = str(found.best()).replace("\ufeff", "")
    if JSON.match(text):
        raise NotTrialsError(
            "is JSON, not a table. Export it as CSV, or pass a data frame. If it is from My work, "
            "give it to the site's page Your class, and press Save the trials"
        )
    return text


def _split(text: str, file: str, call: Call) -> Grid:
    """The rows of a text file, by whichever separator reveals its header."""

    def split(separator: str, strict: bool = False) -> Iterator[tuple[str, ...]]:
        lines = StringIO(text, newline=None)
        rows = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
        return (tuple(map(intern, row)) for row in rows)  # cells that are alike share their memory

    def damaged(number: int, cause: str) -> FileError:
        return FileError(f"{file}, row {number}: {cause}.", file)

    tops = [(s, row) for s in ",;\t" for row in islice(split(s), HEADER_WITHIN)]
    separator, header = tops[_find_header([row for _, row in tops], file, call)]
    grid: list[tuple[str, ...]] = []
    try:
        grid.extend(split(separator, strict=True))
    except csv.Error:
        raise damaged(len(grid) + 1, "a quotation mark does not close at its cell's end") from None
    width, first = len(header), grid.index(header) + 1
    has_breaks = len(grid) <= text.count("\n", 0, -1)
    for number, row in enumerate(grid[first:], first + 1):
        if any(row[width:]):
            raise damaged(number, f"there are more cells than names; is a {separator!r} astray?")
        # Two ditto marks make one well-formed cell of all the rows between them.
        if has_breaks and any(0 < c.count(separator) == c.count("\n") * (width - 1) for c in row):
            raise damaged(number, "a quotation mark opens a cell that takes in the next rows")
    if text[-1] not in "\r\n" and 1 < len(grid[-1]) < min(width, len(grid[len(grid) - 2])):
        raise damaged(len(grid), "the file is cut short here. Get it again, or delete that row")
    return grid


def _find_header(rows: Grid, file: str, call: Call) -> int:
    """Which of some rows is the header. Our own names always do, as `study.trials` has them."""

    def lacking(row: Sequence[Any]) -> list[str]:
        names = set(map(heading, row))
        return [role for role, theirs in call.needed.items() if not names & {role, heading(theirs)}]

    for number, row in enumerate(rows):
        if not lacking(row):
            return number
    nearest = min(rows, key=lambda row: (len(lacking(row)), len(row) < 3), default=[])
    missing = lacking(nearest)
    why = (
        f"has no column called {listed(map(call.needed.get, missing))}. "
        f"The nearest thing to a header is: {listed(nearest)}. "
        'If its names differ, give them, as in columns={"participant": "subject_id"}'
    )
    # If these are plainly someone's trials, to go on without them would lose that person.
    if missing == ["trial"]:
        in_order = {"the rows are in order": {"columns": {"trial": None}}}
        raise FileError(f"{file} {why}.{call.offer(in_order)}", file)
    if "correct" in missing or "trial" in missing or file.endswith(".txt"):  # which may be prose
        raise NotTrialsError(why)
    raise FileError(f"{file} {why}.", file)
