import re
from base64 import b64decode

import IPython.display
import numpy as np
import pytest
from IPython.core import display_functions

from catlib import explore, play, plots, simulate, tasks
from catlib_book.stills import controls_of
from tests.rote import Rote


def draw(rate=0.2, problem="II", note=False):
    run = simulate(Rote(rate=rate), tasks.shepard(problem), learners=1, blocks=2)
    return plots.curves(run, title=f"rate {rate:g} {problem} {note}")


@pytest.fixture
def shown(monkeypatch):
    """What a notebook is given to display, each with its options."""
    found = []
    monkeypatch.setattr(display_functions, "display", lambda *a, **k: found.append((a[0], k)))
    monkeypatch.setattr(IPython.display, "display", display_functions.display)
    return found


def inputs(explorer, shown):
    explorer._ipython_display_()
    return shown[0][0].children


def picture(output):
    found = re.search('base64,([^"]+)', output["text/html"])
    return b64decode(found[1]).decode() if found else ""


def test_each_kind_of_control_redraws_the_figure(shown):
    explorer = explore(draw, rate=np.linspace(0, 0.6, 4), problem=["I", "II"], note=[False, True])
    slider, menu, box, _ = inputs(explorer, shown)
    assert "rate 0.2 II False" in picture(shown[-1][0])
    slider.index, menu.index, box.value = 3, 0, True
    assert "rate 0.6 I True" in picture(shown[-1][0])


def test_a_menu_may_hold_arrays_and_a_checkbox_may_start_ticked(shown):
    def line(weights, on):
        return plots.lines(weights, title=f"{weights} {on}")

    menu, box, _ = inputs(explore(line, weights=np.eye(2), on=[True, False]), shown)
    assert box.value and "[1. 0.] True" in picture(shown[-1][0])
    menu.index, box.value = 1, False
    assert "[0. 1.] False" in picture(shown[-1][0])


def test_an_error_shows_in_place_of_the_stale_figure(shown):
    slider, message = inputs(explore(draw, rate=[0.2, 2]), shown)
    slider.index = 1
    assert "rate must be a number" in message.value and not picture(shown[-1][0])
    slider.index = 0
    assert message.value == "" and picture(shown[-1][0])


def test_a_slider_can_read_a_models_declaration():
    control = explore(draw, rate=Rote).controls["rate"]
    assert control.label == "rate λ" and control.values == [0, 0.05, 0.1, 0.2, 0.4, 0.8]
    assert control.values[control.default] == 0.2


@pytest.mark.parametrize(
    ("controls", "cause"),
    [
        ({}, "at least one control"),
        ({"rat": [0, 1]}, "rat"),
        ({"rate": 0.2}, "list of values"),
        ({"problem": "II"}, "list of values"),
        ({"rate": (0, 1, 0.1)}, "every value of rate in order"),
        ({"rate": [0.2]}, "at least two"),
        ({"problem": play(["I", "II"])}, "play takes numbers"),
    ],
)
def test_bad_controls_name_their_cause(controls, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        explore(draw, **controls)


def test_draw_must_return_a_figure():
    with pytest.raises(TypeError, match="must return a matplotlib Figure"):
        explore(lambda rate: None, rate=[0, 1])._ipython_display_()


def test_play_adds_a_button_that_is_linked_to_the_slider(shown):
    explorer = explore(draw, rate=play(step / 10 for step in range(5)), problem=["I", "II"])
    assert [control["plays"] for control in controls_of(explorer)] == [True, False]
    slider, player = inputs(explorer, shown)[0].children
    assert (player.value, player.max) == (slider.index, 4) == (2, 4)


def test_a_notebook_gets_the_figure_as_an_output_that_is_saved_and_updated(shown):
    explore(draw, rate=[0.2, 0.4])._ipython_display_()
    (controls, _), (first, where) = shown
    controls.children[0].index = 1
    second, again = shown[-1]
    assert "rate 0.2" in picture(first) and "rate 0.4" in picture(second)
    assert again["update"] and again["display_id"] == where["display_id"]
