"""What `read_trials` was told, and how to write that call out again with one thing more."""

from collections.abc import Mapping
from os import PathLike
from typing import Any

from pandas.api.types import is_list_like

from catlib.checks import check_choice, check_count
from catlib.experiment.problems import PROBLEMS, problem_task
from catlib.people.trials import COLUMNS
from catlib.reading.meanings import heading
from catlib.tasks.design import as_taken
from catlib.tasks.stopping import Criterion

Choices = Mapping[str, Any]  # what a file may mean, and the options that would say so


class Call:
    """The caller's `variables`, by which to name the `source` and the `options` that were given."""

    def __init__(self, variables: dict[str, Any], source: Any, **options: Any) -> None:
        self.source, self.variables = source, variables
        self.options = {k: v for k, v in options.items() if v is not None and v is not False}
        for name in "tasks", "columns", "keep":
            if not isinstance(options[name], Mapping | None):
                raise TypeError(f"{name} must be a dictionary; see help(read_trials).")
        check_count("errorless_runs", runs := self.options.get("errorless_runs", Criterion.runs))
        self.tasks = options["tasks"] or {name: problem_task(name) for name in PROBLEMS}
        self.until = Criterion(runs)
        self.designs = as_taken(self.tasks, until=self.until)
        self.columns, keep = options["columns"] or {}, options["keep"] or {}
        self.keep = {heading(k): v if is_list_like(v) else [v] for k, v in keep.items()}
        for role in self.columns:
            check_choice("a key of columns, which maps our names to yours", role, COLUMNS)
        roles = ["participant", "correct"]
        if len(self.tasks) > 1:
            roles.append("type")
        if self.columns.get("trial", "trial"):
            roles.append("trial")
        self.needed = {role: self.columns.get(role) or role for role in roles}

    def offer(self, choices: Choices) -> str:
        """Each choice, with the call that makes it."""
        text = ""
        for meaning, more in choices.items():
            options = self.options | more
            for name in more.keys() & self.options.keys() & {"columns", "keep"}:
                options[name] = {**self.options[name], **more[name]}
            written = "".join(f", {name}={self._code(value)}" for name, value in options.items())
            text += f"\nIf {meaning}:\n    read_trials({self._code(self.source)}{written})"
        return text

    def _code(self, value: Any) -> str:
        """A value as the caller would write it; "..." for an object that has no name there."""
        if isinstance(value, str | int | float | None):
            return repr(value)
        for name, variable in self.variables.items():
            if variable is value and not name.startswith("_"):
                return name
        if isinstance(value, dict):
            return "{" + ", ".join(f"{k!r}: {self._code(v)}" for k, v in value.items()) + "}"
        if isinstance(value, list | tuple):
            return f"[{', '.join(map(self._code, value))}]"
        return repr(str(value)) if isinstance(value, PathLike) else "..."
