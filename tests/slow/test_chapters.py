"""Every cell and number of the book, in the browser's Python."""

import re

import pytest

from catlib_book.source import Book
from scripts.live_page import run_items, warm

PAGES = [page.name for page in Book().pages if "{code-cell}" in page.text]
NUMBER = re.compile(r"([-−+]?\d*\.?\d+)")
SEARCH = re.compile(r"\b(fit|compare|bootstrap)\(")


def agree(published, text, searched=False):
    """The same words and numbers, but for rounding. A search may end a little differently."""
    theirs, ours = (NUMBER.split(re.sub(r"(?<=\d),(?=\d)", "", t)) for t in (published, text))
    units, share = (5, 0.2) if searched else (1, 0.01)

    def close(a, b):
        unit = 10 ** -len(a.partition(".")[2])
        a, b = (float(number.replace("−", "-")) for number in (a, b))
        return abs(a - b) <= max(1.01 * units * unit, share * abs(a))

    return theirs[::2] == ours[::2] and all(map(close, theirs[1::2], ours[1::2]))


def resting_on_a_search(items):
    names = set()
    for item in items:
        if SEARCH.search(item["code"]) or names & set(item["reads"]):
            names |= set(item["writes"])
            yield item["id"]
        else:
            names -= set(item["writes"])


def test_a_wrong_number_would_be_noticed():
    assert agree("0.142 of 1,200", "0.143 of 1,200") and agree("−3.1", "−3.5", searched=True)
    for published, text in [("0.142", "0.15"), ("12", "−12"), ("ALCOVE", "DALR"), ("1", "nan")]:
        assert not agree(published, text)
    assert not agree("0.142", "0.2", searched=True)


@pytest.mark.parametrize("page", PAGES)
def test_every_cell_runs_and_the_numbers_are_the_published_ones(page, site, new_tab):
    tab = new_tab(site)
    tab.goto(f"{site}{page}.html")
    warm(tab)
    items = run_items(tab)
    searched = set(resting_on_a_search(items))
    differ = [
        (n["code"], n["published"], n["text"])
        for n in items
        if n["kind"] == "number" and not agree(n["published"], n["text"], n["id"] in searched)
    ]
    assert [(item["code"], item["failure"]) for item in items if item["failure"]] == []
    assert [words for item in items for words in item["above"]] == []  # no cell ran twice
    assert differ == []
    assert tab.problems() == []
