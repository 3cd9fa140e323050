"""The models of the last two chapters, on the 1994 study."""

from functools import partial
from typing import Any

from catlib import data, score, simulate
from catlib.models import SUSTAIN, AttentiveRational, Challenger, LimitedDALR, Prototype

PEOPLE = data.nosofsky1994()

BENCHMARKS: dict[str, Any] = {
    f"`score`, {kind.__name__}": partial(score, kind(), PEOPLE)
    for kind in [SUSTAIN, Prototype, Challenger, LimitedDALR, AttentiveRational]
}
BENCHMARKS |= {
    f"`simulate`, SUSTAIN, {learners} learners, {blocks} blocks": partial(
        simulate, SUSTAIN(), PEOPLE.tasks["III"], learners=learners, blocks=blocks
    )
    for learners, blocks in [(600, 16), (6000, 16), (600, 160)]
}
