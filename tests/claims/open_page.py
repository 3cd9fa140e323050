"""A page of the book in a reader's hands, run by the same `Session` that runs it on the site."""

from contextlib import redirect_stdout
from copy import copy
from dataclasses import replace
from io import StringIO

from catlib import plots
from catlib_book.convert import OPTION, PARSER
from catlib_book.execute import execute
from catlib_book.live.names import names
from catlib_book.live.session import BlockedError, Cell, Session
from catlib_book.markup import EVAL
from catlib_book.source import ROOT


class OpenPage:
    """Such as ``OpenPage("people/try-it-yourself")``. A cell is run only when it is needed."""

    def __init__(self, name):
        self.session, self.cells = Session(), []
        for token in PARSER.parse((ROOT / f"book/{name}.md").read_text(encoding="utf-8")):
            if token.info.startswith("{code-cell}"):
                code, options = token.content, {}
                while option := OPTION.match(code):
                    options[option[1]], code = option[2].strip(), code[option.end() :]
                self._add(code)
                if "files" in options:  # the site sets the variable in an unseen cell below
                    self.variable = options["files"]
                    self.cells.append(Cell("files", ""))
            else:
                for number in EVAL.findall(token.content):
                    self._add(number)

    def __getitem__(self, code):
        """The value of some code, typed into a cell at the foot of the page."""
        return self._run([*self.cells, Cell("typed", code)])[-1]

    def edit(self, old, new):
        """The page with these words retyped, in every cell that has them."""
        assert any(old in cell.code for cell in self.cells), f"No cell has {old!r}."
        return self._with(replace(cell, code=cell.code.replace(old, new)) for cell in self.cells)

    def give(self, path):
        """The page with these files chosen, for the cell that takes them."""
        given = Cell("files", f"{self.variable} = {str(path)!r}")
        return self._with(given if cell.id == given.id else cell for cell in self.cells)

    def results(self):
        """As text, all that is shown by the cells and numbers that rest on the files."""
        theirs, shown = {self.variable}, []
        for end, cell in enumerate(self.cells, 1):
            reads, binds = names(cell.code)
            if reads & theirs:
                theirs |= binds
                shown += self._run(self.cells[:end])
        return "\n".join(map(_as_text, shown))

    def _add(self, code):
        self.cells.append(Cell(f"cell {len(self.cells)}", code))

    def _with(self, cells):
        page = copy(self)  # which shares the session, and so all that has been run
        page.cells = list(cells)
        return page

    def _run(self, cells):
        """What the last of these cells displays and prints, and then its value."""
        shown = []

        def show(cell, variables):
            shown.clear()
            variables["display"] = lambda *things: shown.extend(things)
            with redirect_stdout(StringIO()) as printed:
                value = execute(cell.code, variables, cell.id)
            shown.extend([printed.getvalue(), value])

        try:
            error = self.session.run(cells, show, show).error
        except BlockedError as blocked:
            error = blocked.error
        if error:
            raise error
        return shown


def _as_text(shown):
    if hasattr(shown, "savefig"):
        return plots.to_svg(shown)
    return shown.to_string() if hasattr(shown, "to_string") else str(shown)
