"""Teaching one learner, a card at a time."""

from collections.abc import Sequence
from copy import deepcopy
from typing import Any, NamedTuple

import numpy as np

from catlib.checks import Array, check_choice
from catlib.experiment.looks import appearance, rounded
from catlib.experiment.pictures import pictures
from catlib.parameters import parameters
from catlib.simulation.batch import Batch
from catlib.simulation.learners import batches, count_learners
from catlib.simulation.plan import deal, pick
from catlib.tasks import Task
from catlib.tasks.design import Design, as_design
from catlib.tasks.task import values_of
from catlib.widgets.insides import insides, own_state, plain
from catlib.widgets.widget import Move, Report, Widget

RECORDED = 8  # the trials that a page can show without Python, unless more cards are named
BARS = 64  # with more trials than this, each bar of errors is the mean of several


class Moment(NamedTuple):
    """A lesson after one move. Each has a learner of its own, so that undoing is exact."""

    before: Batch  # the learner as it met the card
    after: Batch
    answers: Array  # what it would now say to every card
    card: int  # from 0
    told: int | None  # the label's index
    trials: int  # how many cards have come with a label
    steps: int  # how many cards Step has dealt
    dragged: Any = None  # which number the move set, if it set one


class Lesson(Widget):
    """What `teach` returns. As the last line of a cell, it is a widget."""

    view = "teach"

    def __init__(self, model: Any, design: Design, cards: Sequence[int], seed: int) -> None:
        self.model, self.design, self.seed = model, design, seed
        self.pictures = pictures(design)
        self.dimensions = _as_numbers(design) if self.pictures else appearance(design)
        self.categories = design.categories.tolist()
        shuffled = deal(design, 1, seed, transfer=False).shown[0].tolist()
        self.order = [*map(self._index, cards), *shuffled]
        self.script = [{"do": "step"}] * max(len(cards), RECORDED)
        _, learner = next(batches(model, design, count_learners(model, 1), seed))
        start = Moment(learner, learner, self._answers(learner), self.order[0], None, 0, 0)
        self.history = [start]
        self.errors: list[float] = []  # the chance of one on each trial; undoing leaves them here

    @property
    def state(self) -> Any:
        """What the learner knows now, with no axis for learners."""
        return own_state(self.history[-1].after)

    def show(self, card: int, label: Any = None, *, learn: bool = True) -> Array:
        """Deal a card, numbered from 1, and return the probability of each answer.

        The learner is then told `label`, or else the card's own, if it has one. With
        ``learn=False`` it is told nothing.
        """
        return self._teach([self._index(card)], label, learn)

    def undo(self) -> None:
        """Take back the last move."""
        if len(self.history) > 1:
            self.history.pop()

    def reset(self) -> None:
        """Go back to the same learner, before its first card."""
        del self.history[1:]

    def act(self, move: Move) -> None:
        label, learn, steps = move.get("label"), move.get("learn", True), self.history[-1].steps
        match move["do"]:
            case "step":
                places = range(steps, steps + move.get("times", 1))
                cards = [self.order[n % len(self.order)] for n in places]
                self._teach(cards, label, learn, len(cards))
            case "show":
                self.show(move["card"], label, learn=learn)
            case "set":
                self._set(move["part"], tuple(move["at"]), move["value"])
            case "undo":
                self.undo()
            case "reset":
                self.reset()

    def report(self) -> Report:
        now, design = self.history[-1], self.design
        asked = deepcopy(now.before)
        said = self._ask(asked, now.card)
        errors, width = self.errors[: now.trials], now.trials // BARS + 1
        model, free = asked.model, parameters(self.model).items()
        numbers = {
            "settings": {p.symbol or name: getattr(model, name) for name, p in free},
            "answersBefore": self._answers(now.before),
            "answers": now.answers,
            "said": said,
            "errors": [np.mean(errors[n : n + width]) for n in range(0, now.trials, width)],
            **insides(now.before, asked, asked if now.told is None else now.after),
        }
        return plain(numbers) | {
            "model": type(model).__name__,
            "meanings": {p.symbol or name: name for name, p in free},
            "dimensions": self.dimensions,
            "pictures": self.pictures if len(self.history) == 1 else [],  # too big to send again
            "categories": self.categories,
            "cards": rounded(design.items).tolist(),
            "labels": np.where(design.tested, -1, design.targets).tolist(),
            "moves": len(self.history) - 1,
            "next": self.order[now.steps % len(self.order)],
            "card": now.card,
            "told": now.told,
            "dragged": now.dragged is not None,
            "trials": now.trials,
            "trialsPerBar": width,
            "words": self._words(now, said),
        }

    def _words(self, now: Moment, said: Array) -> str:
        if len(self.history) == 1:
            return "The learner has seen no cards."
        names = ["no", "yes"] if self.categories == [0, 1] else self.categories
        told = "nothing" if now.told is None else names[now.told]
        return (
            f"Shown card {now.card + 1}, it says {names[said.argmax()]} with "
            f"probability {said.max():.2f}, and is told {told}."
        )

    def _teach(self, cards: list[int], label: Any, learn: bool, steps: int = 0) -> Array:
        """Deal some cards as one move. If the model fails on any, the lesson stays as it was."""
        now = self.history[-1]
        after, trials = now.after, now.trials
        for card in cards:
            told = self._label(card, label, trials) if learn else None
            before, after = after, deepcopy(after)
            said = self._ask(after, card, told)
            if told is not None:
                self.errors[trials:] = [1 - said[told]]
                trials += 1
        answers = self._answers(after)
        self.history.append(Moment(before, after, answers, card, told, trials, now.steps + steps))
        return said

    def _set(self, part: str, at: tuple[int, ...], value: float) -> None:
        """Change one number, and ask the last card again. A whole drag is one move."""
        now = self.history[-1]
        learner = deepcopy(now.after)
        numbers = getattr(own_state(learner), part)
        if part == "attention" and getattr(self.model, "limited", True):
            others = np.arange(len(numbers)) != at[0]  # they share what is left, as they did
            shares = numbers[others] + 1e-12
            numbers[others] = (1 - value) * shares / shares.sum()
        numbers[at] = value
        answers = self._answers(learner)
        if now.dragged == (part, at):
            self.undo()
        self.history.append(
            Moment(learner, learner, answers, now.card, None, now.trials, now.steps, (part, at))
        )

    def _index(self, card: int) -> int:
        check_choice("the number of a card", card, range(1, len(self.design.items) + 1))
        return int(card) - 1

    def _label(self, card: int, label: Any, trial: int) -> int | None:
        if label is not None:
            check_choice("a label of this task", label, self.categories)
            return self.categories.index(label)
        if self.design.tested[card]:
            return None
        luck = np.random.default_rng([self.seed, trial]).random(1)
        return pick(self.design.chances[card], luck).item()

    def _ask(self, learner: Batch, card: int, told: int | None = None) -> Array:
        labels = None if told is None else np.array([[told]])
        return learner.run(self.design.items, np.array([[card]]), labels)[0, 0]

    def _answers(self, learner: Batch) -> Array:
        """Its answer to every card. A copy is asked, so that the learner's luck is not used up."""
        items = self.design.items
        return deepcopy(learner).run(items, np.arange(len(items))[None])[0]


def _as_numbers(design: Design) -> list[dict[str, Any]]:
    """The dimensions of a task with pictures, which have no look of their own."""
    each = zip(design.tasks[0].dimensions, values_of(rounded(design.items)), strict=True)
    return [
        {"name": name or f"dimension {m}", "look": "number", "values": values.tolist()}
        for m, (name, values) in enumerate(each, 1)
    ]


def teach(model: Any, task: Task | Design, *, cards: Sequence[int] = (), seed: int = 0) -> Lesson:
    """Be the teacher of one learner: deal it cards, and watch each trial inside it.

    Parameters
    ----------
    model
        Any model, such as ``ALCOVE()``. One of your own shows whatever its state holds.
    task
        Any task or design that `experiment` can draw. Its stimuli are the cards, numbered from 1,
        and after them come its test items, which have no label.
    cards
        What the Step button deals first. After those it deals the task's own shuffled blocks,
        over and over.
    seed
        Decides the shuffles, and the learner's luck.

    Examples
    --------
    >>> from catlib import models, tasks
    >>> lesson = teach(models.ALCOVE(), tasks.shepard("II"))
    >>> lesson.show(1)
    array([0.5, 0.5])
    """
    return Lesson(model, as_design(task), cards, seed)
