"""The book's own problems, by name."""

from catlib import tasks

PROBLEMS = (*tasks.TYPES, *tasks.CONCEPTS, "redundant cues")


def problem_name(given: object) -> str:
    """A name as `PROBLEMS` spells it, from "ii", 2, "Type II" or "Redundant_cues"; or as given."""
    text = " ".join(str(given).lower().replace("_", " ").split())
    spellings = {name.lower(): name for name in PROBLEMS}
    spellings |= {str(number): name for number, name in enumerate(tasks.TYPES, 1)}
    return spellings.get(text.removeprefix("type").strip(), str(given))


def problem_task(name: str) -> tasks.Task:
    """The task behind one of `PROBLEMS`."""
    if name in tasks.TYPES:
        return tasks.shepard(name)
    return tasks.concept(name) if name in tasks.CONCEPTS else tasks.redundant_cues()
