"""What the appendix says of its simulated class holds for other such classes."""

import re
from pathlib import Path

from catlib import fit, read_trials
from catlib.models import ALCOVE, ConfiguralCue

PAGE = (Path(__file__).parents[2] / "book/appendices/class-lab.md").read_text(encoding="utf-8")
IMPORTS, CLASS = re.findall(r"(?s)```\{code-cell\} ipython3\n(.*?)```", PAGE)[:2]


def test_another_simulated_class(seed):
    exec(IMPORTS + CLASS.replace("default_rng(0)", f"default_rng({seed})"), page := {})
    with page["scratch"] as folder:
        ours = read_trials(folder, blocks=16)
    totals = ours.included.groupby("type").errors.mean()
    assert totals["I"] < totals["II"] < totals[["III", "IV", "V"]].min()
    assert totals.idxmax() == "VI"
    assert set(ours.left_out["file"]) == {"sim07_again.csv", "essay.docx"}

    quick = {"starts": 1, "learners": 15, "progress": False}
    best = fit(ALCOVE, ours, **quick)
    assert 2 * best.ssd < fit(ConfiguralCue, ours, **quick).ssd
    assert best.model.noise < page["truth"].noise
