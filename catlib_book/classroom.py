"""The part of the page *Your class* that needs Python: opening zips, and reading trials."""

import json
from base64 import b64encode
from pathlib import Path
from typing import Any

from catlib import data, read_trials
from catlib.reading.files import File, FileError, files_in


def unzip(folder: str) -> dict[str, Any]:
    """Every file in the folder's zips, with its bytes if it is of a kind that can be read."""
    try:
        files = files_in(folder)
    except FileError as error:
        return {"fault": str(error)}
    members = [{"name": file.name, "data": b64encode(file.content).decode()} for file in files]
    return {"members": members}


def curves(folder: str) -> dict[str, Any]:
    """The class beside the people of 1994, and notes on what was left out.

    The files are called 0.csv, 1.xlsx and so on, since a name from a zip is not safe to write to.
    The hidden file ``.names`` lists their own.
    """
    from catlib import plots
    from catlib_book.svg import inline

    names = json.loads(Path(folder, ".names").read_bytes())
    files = [f._replace(name=names[int(f.name.partition(".")[0])]) for f in files_in(folder)]
    people = data.nosofsky1994()
    ours, notes = _read(files, people)
    if ours is None:
        return {"notes": notes}
    for row in ours.left_out.itertuples():
        notes.append([" · ".join(filter(None, [row.file, row.participant, row.type])), row.reason])
    fig, (left, right) = plots.figure(2, height=3.6)
    plots.curves(people, ax=right, title="1994")  # first, since its key has all six types
    plots.curves(ours, ax=left, title="Your class")
    counts = ours.included.groupby("type").size()
    credit = ", ".join(f"{counts[name]} on Type {name}" for name in ours.tasks)
    return {"notes": notes, "svg": inline(plots.to_svg(fig), "class"), "credit": credit}


def _read(files: list[File], people: Any) -> tuple[Any, list[list[str]]]:
    """The study, if there is one, without each file that the reader refuses."""
    notes: list[list[str]] = []
    while files:
        try:
            return read_trials(files, tasks=people.tasks, blocks=16, errorless_runs=4), notes
        except ValueError as error:
            bad = error.file if isinstance(error, FileError) else ""
            rest = [file for file in files if file.name != bad]
            notes.append([bad or "The trials", str(error).splitlines()[0]])
            files = rest if len(rest) < len(files) else []
    return None, notes
