"""A study's people, split into the groups that are each given a fit. One fit has one group."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from catlib.checks import Array, check_choice
from catlib.fitting.counts import counts_of
from catlib.people.study import Study


class Groups:
    """The groups that some columns of a study's trials make.

    Attributes
    ----------
    names
        Each group's values of those columns.
    member
        The group of each of ``study.sequences``.
    """

    def __init__(self, study: Study, by: str | Sequence[str] | None = None) -> None:
        self.study, self.by = study, [by] if isinstance(by, str) else list(by or [])
        self.names: Any = [study.name]
        self._parts: dict[int, Study] = {}
        if self.by:
            keys = self._keys()
            self.names = keys.unique().sort_values()
            self.member = self.names.get_indexer(keys)
            self._rows = study.trials.groupby(self.by, observed=True).indices
        elif study.trials is not None:
            self.member = np.zeros(len(study.sequences), dtype=int)

    def __len__(self) -> int:
        return len(self.names)

    @property
    def answers(self) -> Array:
        """How many answers each group gave."""
        if self.study.trials is None:
            return counts_of(self.study, self.study.transfer).sum(keepdims=True)
        return self.totals(self.study.sequences.answers)

    def part(self, group: int) -> Study:
        """The study of one group's trials."""
        if self.by and group not in self._parts:
            rows = self.study.trials.iloc[self._rows[self.names[group]]]
            name = ", ".join(str(rows[column].iloc[0]) for column in self.by)
            self._parts[group] = self.study.with_trials(rows, name)
        return self._parts.get(group, self.study)

    def totals(self, values: Any) -> Array:
        """Add up, group by group, a number or a row of them for each of the sequences."""
        totals = np.zeros((len(self), *np.shape(values)[1:]))
        np.add.at(totals, self.member, np.asarray(values))
        return totals

    def _keys(self) -> Any:
        import pandas as pd

        study, by, who = self.study, self.by, ["participant", "type"]
        study.need_trials()
        for column in by:
            check_choice("a column of the study's trials", column, study.trials.columns)
        kept = study.trials[list(dict.fromkeys(who + by))].drop_duplicates()
        if (unclear := kept.duplicated(who) | kept[by].isna().any(axis=1)).any():
            person, task = kept[unclear].iloc[0][who]
            raise ValueError(
                f"A person's trials on one task are fitted together, so {' and '.join(by)} must "
                f"have one value throughout them. For {person!r} on {task} it is blank, or it "
                "changes."
            )
        kept = kept.set_index(pd.MultiIndex.from_frame(kept[who])).loc[study.sequences.index, by]
        return pd.MultiIndex.from_frame(kept) if len(by) > 1 else pd.Index(kept[by[0]])
