"""The page's Python, asked as the page asks it."""

import json
import re
import subprocess
import sys

import pytest

from catlib_book.source import Book
from scripts.chapters import CELL

WIDGET = re.compile(r"(?m)^(teach|playground)\(")
PAGES = {page.name: page for page in Book().pages if WIDGET.search(page.text)}
WORKER = """
import json, sys
sys.modules.update(dict.fromkeys(sys.argv[1:]))
from catlib_book.live.worker import Worker
worker = Worker(lambda *_: None, lambda _: False)
print(json.dumps([json.loads(worker.answer(json.dumps(each))) for each in json.load(sys.stdin)]))
"""


def failures(requests, lacking):
    command = [sys.executable, "-c", WORKER, *lacking]
    replies = json.loads(subprocess.check_output(command, input=json.dumps(requests).encode()))
    return [reply["outputs"][-1]["text"] for reply in replies if reply.get("failed")]


@pytest.mark.parametrize("name", PAGES)
def test_every_widget_of_the_book_starts_with_numpy_alone(name):
    codes = CELL.findall(PAGES[name].text)
    cells = [{"id": f"live{number}", "code": code} for number, code in enumerate(codes)]
    requests = [
        {"action": "run", "cells": cells[: number + 1], "answers": []}
        for number, code in enumerate(codes)
        if WIDGET.search(code)
    ]
    assert failures(requests, lacking=["pandas", "matplotlib", "scipy"]) == []


def test_a_model_against_people_is_drawn_without_pandas():
    code = """from catlib import data, models, plots, score
plots.against(score(models.ALCOVE(), data.nosofsky1994(), learners=2), ["I"])"""
    run = {"action": "run", "cells": [{"id": "live0", "code": code}], "answers": []}
    assert failures([{"action": "warm", "needs": ["figures"]}, run], lacking=["pandas"]) == []
