"""Telling trials from the other rows: instructions, fixations, practice and other tasks.

Only `keep` and our own columns decide it. What other columns hold may lead to a question.
"""

import pandas as pd

from catlib.experiment.plans import code
from catlib.people.trials import COLUMNS
from catlib.reading import meanings
from catlib.reading.meanings import answered, each, filled, heading, matching
from catlib.reading.rows import Rows

FORMAT = 2  # the newest that the book's experiment saves; see docs/csv-format.md
PRACTICE = r"practi[cs]e|(?<![a-z])prac(?![a-z])|warm.?up"
FEW = 50  # a column with more values than this does not say what kind of row each is


def find_trials(rows: Rows) -> None:
    """Read our four columns, and leave out the rows that cannot be trials.

    The book's experiment and `study.trials` write nothing but trials, so theirs are `vouched`.
    """
    trials, tasks = rows.trials, rows.call.tasks
    scores = each(rows["correct"], meanings.correct)[answered(rows["correct"])]
    must = "be 1 or 0, TRUE or FALSE, correct or incorrect, or blank"
    trials["correct"] = rows.require(scores, must).astype(float)
    trials["format"] = rows.numbers(rows["catlib_format"].replace("", "0"))
    why = f"This catlib reads formats up to {FORMAT}; update it to read this file."
    rows.refuse(trials.format > FORMAT, ["catlib_format"], why)
    trials["vouched"] = (trials.format > 0) | filled(rows["trial_as_read"])
    trials["participant"] = each(rows["participant"], meanings.participant)
    trials["type"] = each(rows["type"], meanings.problem, tasks)
    _leave_out_other_tasks(rows)

    _needed(rows, rows.trials.participant, "say who did the trial, on one line")
    _needed(rows, rows.trials.type, f"be one of: {meanings.listed(tasks)}; or give tasks=")
    if "trial" in rows.call.needed:
        rows.trials["trial"] = each(rows["trial"], meanings.whole_number).astype(float)
        _needed(rows, rows.trials.trial, meanings.WHOLE)
    _ask_about_practice(rows)
    if rows.trials.correct.isna().any():
        _settle_blanks(rows)


def _needed(rows: Rows, values: pd.Series, must: str) -> None:
    no_trial = values.isna() & rows.trials.correct.isna()
    rows.leave_out(no_trial, f"rows with no answer and no {values.name}")
    rows.require(values[~no_trial], must)


def _leave_out_other_tasks(rows: Rows) -> None:
    """A file holds all that its browser has kept, which may be more than the tasks being read."""
    trials = rows.trials
    for name, marked in trials.type[trials.format > 0].isna().groupby(rows["type"]):
        rows.leave_out(marked, f"trials of {name} (to read them, give tasks=)")
    for key, codes in rows["task_code"][trials.format == 2].groupby(trials.type):
        differs = codes != code(rows.call.tasks[key])
        if not differs.all():
            rows.leave_out(differs, f"trials of another version of {key}")
        elif codes.nunique() > 1:
            why = "No version of it here is the task given. Give the one that made the page."
            rows.refuse(differs, ["type", "task_code"], why)
        else:  # its stimuli may have been rescaled for a model
            rows.note(differs, f"counted, though the page's {key} differed from the one given")


def _was_chosen(rows: Rows, name: str) -> bool:
    return heading(rows.theirs(name)) in rows.call.keep


def _ask_about_practice(rows: Rows) -> None:
    words = rows.cells.select_dtypes(exclude="number").columns.difference(COLUMNS)
    for name in sorted(words, key=lambda name: rows[name].nunique()):
        text = rows[name]
        practice = matching(text, PRACTICE) & ~rows.trials.vouched
        if practice.nunique() > 1 and not _was_chosen(rows, name):
            choices = {"they do not": rows.keeping(text[~practice]), "they do": rows.keeping(text)}
            rows.refuse(practice, [name], "Do such rows count?", choices)


def _settle_blanks(rows: Rows) -> None:
    """A row with no `correct` is a test trial, one that nobody answered, or another screen."""
    active = rows.trials.correct.notna() | filled(rows["response"])
    whose = [each(rows.trials.participant, meanings.tidy), rows.trials.type]
    rows.leave_out(~active.groupby(whose).transform("any"), "rows of someone who answered nothing")

    known = rows.trials.correct.notna() | rows.trials.vouched
    for name, responses in rows["response"][~known].groupby(rows.trials.type):
        design = rows.call.designs[name]
        if not all(stage.feedback.all() for stage in design.stages):
            labels = each(responses, meanings.one_of, design.categories.tolist())
            known[labels.index] = labels.notna()
    if not known.all() and not _was_chosen(rows, "correct"):
        _ask_about_screens(rows, known)


def _ask_about_screens(rows: Rows, known: pd.Series) -> None:
    """The rest are missed trials, unless they hold what no `known` trial does, or are too many."""
    marks = []
    for name in rows.cells.columns.difference([*COLUMNS[:4], "response"]):
        text = rows[name].where(filled, "")
        usual = set(text[known])
        # A blank sets a row apart only from a constant: a missed trial has no time either.
        new = ~text.isin(usual | {""} if len(usual) > 1 else usual)
        if new.any() and len(usual) <= min(FEW, known.sum() / 2):
            marks.append(((text[new] != "").sum(), -len(usual), name, new))
    if marks or known.mean() < 2 / 3:
        *_, name, doubtful = max(marks, default=("correct", ~known))
        choices = {
            "such rows are other screens": rows.keeping(rows[name][known]),
            "every row with no answer is a missed trial": rows.keeping(rows["correct"]),
        }
        rows.refuse(doubtful, [name], "That row has no answer. Is it a trial?", choices)
