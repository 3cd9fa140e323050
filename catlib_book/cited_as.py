"""What a citation calls each work, on the site and in a notebook."""

from collections.abc import Mapping
from typing import Any

from pybtex.richtext import Text


def cited_as(works: Mapping[str, Any]) -> dict[str, tuple[str, str]]:
    """Each work's authors and year, such as ("Kurtz et al.", "2013"), by its key.

    As in APA style, works that would share a label name as many authors as it takes to differ.
    """
    known = {key: (_surnames(work), work.fields["year"]) for key, work in works.items()}
    labels = {}
    for key, (names, year) in known.items():
        rivals = [others for k, (others, y) in known.items() if y == year and k != key]
        if names in rivals:
            raise ValueError(f"{key} has another work's authors and year; make it {year}a.")
        shown = 1
        while shown < len(names) and any(len(r) > 2 and r[:shown] == names[:shown] for r in rivals):
            shown += 1
        labels[key] = _named(names, shown), year
    return labels


def _surnames(work: Any) -> list[str]:
    people = work.persons["author"]
    return [str(Text.from_latex(" ".join(p.prelast_names + p.last_names))) for p in people]


def _named(names: list[str], shown: int) -> str:
    if len(names) <= 2:
        return " and ".join(names)
    if len(names) - shown <= 1:  # "et al." is plural
        return f"{', '.join(names[:-1])}, and {names[-1]}"
    return f"{names[0]} et al." if shown == 1 else f"{', '.join(names[:shown])}, et al."
