"""While the book is built: what each cell reads and changes, which its text alone cannot tell."""

from typing import Any

from catlib_book.live.names import names
from catlib_book.live.values import Value


class Tracker:
    """Follows a page's variables as its cells run, top to bottom."""

    def __init__(self) -> None:
        self.values: dict[str, Value] = {}
        self.known: set[str] = set()  # the kernel's own names too

    def reads(self, source: str) -> list[str]:
        """The page's variables that this code would read now, through its functions too."""
        found, wanted = set[str](), set(names(source).reads)
        while wanted := (wanted - found) & self.values.keys():
            found |= wanted
            wanted = set().union(*(self.values[name].uses for name in wanted))
        return sorted(found)

    def after(self, source: str, variables: dict[str, Any]) -> dict[str, list[str]]:
        """What the cell that has just run read, and what it wrote or changed in place."""
        reads, before = self.reads(source), self.values
        writes = set(names(source).binds)
        if self.known:
            writes |= {name for name in variables.keys() - self.known if not name.startswith("_")}
        self.known = set(variables)
        for name in reads:
            before[name].used = True
        if not all(before[name].is_intact() for name in reads):  # others may share that object
            writes |= {name for name, value in before.items() if not value.is_intact()}
        writes |= {n for n, value in before.items() if variables.get(n) is not value.held}
        self.values = {name: value for name, value in before.items() if name not in writes}
        self.values |= {name: Value(variables[name]) for name in writes & variables.keys()}
        return {"reads": reads, "writes": sorted(writes)}


tracker = Tracker()  # a kernel runs one page
