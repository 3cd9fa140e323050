"""Reading a class's files, up to the limit of a million rows and past it."""

from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from catlib import read_trials, tasks


def write_and_read(files: int, people_in_each: int) -> None:
    """Files of 200 trials a person. Writing them is timed too, and takes a small part."""
    trials = "".join(f"@,{trial},{int(trial % 5 > 0)}\n" for trial in range(1, 201))
    with TemporaryDirectory() as folder:
        for number in range(files):
            with Path(folder, f"{number}.csv").open("w", encoding="utf-8") as file:
                file.write("participant,type,trial,correct\n")
                for person in range(number * people_in_each, (number + 1) * people_in_each):
                    file.write(trials.replace("@", f"p{person},{tasks.TYPES[person % 6]}"))
        read_trials(folder)


def refuse() -> None:
    with suppress(ValueError):
        write_and_read(1, 10_000)
        raise AssertionError("Two million rows were not refused.")


BENCHMARKS = {
    "read_trials, 200 files of 200 rows": lambda: write_and_read(200, 1),
    "read_trials, 100,000 rows": lambda: write_and_read(1, 500),
    "read_trials, 1,000,000 rows": lambda: write_and_read(1, 5_000),
    "read_trials, refusing 2,000,000 rows": refuse,
}
