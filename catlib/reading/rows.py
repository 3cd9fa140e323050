"""The rows of every table as one, in which each row still knows where it came from."""

from typing import Any

import pandas as pd

from catlib.reading.call import Call, Choices
from catlib.reading.files import FileError, files_in
from catlib.reading.meanings import WHOLE, as_text, each, heading, listed, whole_number
from catlib.reading.sheets import NotTrialsError, renamed, sheets_in, table_in, unwanted


class Rows:
    """The `cells` of every row, under our names, and what is known so far of the `trials`.

    Some of the rows are always given as a series that marks them true. A row leaves `trials` only
    by `leave_out`, which adds a line to the `notes`.
    """

    def __init__(self, call: Call) -> None:
        self.call = call
        self.notes: list[tuple[Any, ...]] = []
        self.spelling: dict[str, str] = {}
        tables, origins = [], []
        for file in files_in(call.source):
            for name, sheet in sheets_in(file).items():
                try:
                    table = table_in(sheet, file.name, call)
                except NotTrialsError as why:
                    self.notes.append(("", "", name, str(why), 0))
                    continue
                self.spelling |= (spelling := {heading(c): as_text(c) for c in table})
                tables.append(renamed(table, file.name, call))
                origin = {
                    "sheet": len(tables),
                    "file": name,
                    "source": file.name,  # which for a workbook is all its sheets
                    "row": table.index.to_flat_index(),
                    "length": len(table),
                    "labelled": "label" in spelling,
                    "unwanted": unwanted(table, call),
                }
                origins.append(pd.DataFrame(origin))
        if not tables:
            raise self._no_trials()
        for name in filter(None, [*call.columns.values(), *call.keep]):
            if heading(name) not in self.spelling:
                raise ValueError(f"No column is called {name!r}, only: {listed(self.spelling)}.")

        self.cells = pd.concat(tables, ignore_index=True)
        self.trials = pd.concat(origins, ignore_index=True)
        self._text: dict[str, pd.Series] = {}
        self.leave_out(self.trials.pop("unwanted"), "rows not chosen by keep=")

    def __getitem__(self, name: str) -> pd.Series:
        """A column as it would be typed; "" where a cell, or the whole column, is missing."""
        if name not in self._text:
            self._text[name] = each(self.cells.reindex(columns=[name])[name], as_text)
        return self._text[name].take(self.trials.index)

    def theirs(self, name: Any) -> str:
        """What the files call a column."""
        name = self.call.columns.get(name) or name.removesuffix("_in_file")
        return self.spelling.get(name, name)

    def require(self, values: pd.Series, must: str) -> pd.Series:
        """What the cells of a column mean, or an error for the first that is unclear."""
        why = f"It must {must}. If some rows are not trials, choose the rest with keep=."
        self.refuse(values.isna(), [values.name], why)
        return values

    def numbers(self, column: pd.Series) -> pd.Series:
        """Cells that must be whole numbers."""
        return self.require(each(column, whole_number), WHOLE).astype(float)

    def note(self, marked: pd.Series, reason: str, by: Any = None, dropped: bool = False) -> None:
        """A line of `left_out` about these rows, or about each group of them `by` some columns."""
        if not marked.any():
            return
        noted = self.trials.loc[marked.index[marked]]
        for _, own in noted.assign(who=self["participant"], what=self["type"]).groupby(
            by or [marked]
        ):
            whose = [cells.iloc[0] if cells.nunique() == 1 else "" for cells in (own.who, own.what)]
            more = f" and {others} more" if (others := own.sheet.nunique() - 1) else ""
            said = (f"{reason}: {len(own):,}", len(own)) if dropped else (reason, 0)
            self.notes.append((*whose, own.file.iloc[0] + more, *said))

    def set_aside(self, name: str, marked: pd.Series, reason: str) -> None:
        """Keep one of our columns as it came, since some rows of it are not used as they stand."""
        if marked.any():
            self.cells[f"{name}_in_file"] = self.cells[name]
            self.note(marked, f"{reason}; see {name}_in_file")

    def leave_out(self, marked: pd.Series, reason: str, by: Any = None) -> None:
        """Drop some rows."""
        if marked.any():
            self.note(marked, reason, by, dropped=True)
            self.trials = self.trials.drop(marked.index[marked])
        if self.trials.empty:
            raise self._no_trials()

    def keeping(self, column: pd.Series) -> dict[str, Any]:
        """The option that keeps whatever these cells of a column hold."""
        return {"keep": {self.theirs(column.name): sorted(column.unique())}}

    def where(self, row: Any) -> str:
        """A row as messages name it."""
        return f"{self.trials.file[row]}, row {self.trials.row[row]}"

    def refuse(
        self, marked: pd.Series, names: Any, why: str, choices: Choices | None = None
    ) -> None:
        """If there are any such rows, quote cells of the first, with a call for each choice."""
        if marked.any():
            row = marked.idxmax()
            said = ", ".join(f"{self.theirs(name)} is {self[name][row][:60]!r}" for name in names)
            message = f"{self.where(row)}: {said}. {why}{self.call.offer(choices or {})}"
            raise FileError(message, self.trials.source[row])

    def _no_trials(self) -> ValueError:
        reasons = "".join(f"\n{file}: {reason}." for _, _, file, reason, _ in self.notes[-5:])
        return ValueError(f"There are no trials to read.{reasons}")
