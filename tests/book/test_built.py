"""What can be told about every page from its files alone."""

import gzip
import json
import re
from functools import cache
from pathlib import Path

import pytest
import yaml
from bs4 import BeautifulSoup
from fontTools.ttLib import TTFont

ROOT = Path(__file__).parents[2]
SITE = ROOT / "_build/html"
SOURCES = sorted(path.relative_to(ROOT) for path in ROOT.glob("book/**/*.md"))
PAGES = [SITE / source.with_suffix(".html") for source in SOURCES]
pytestmark = pytest.mark.whole_book
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda path: path.stem)


@cache
def article(page):
    return BeautifulSoup(page.read_text(encoding="utf-8"), "html.parser").article


def destination(page, link):
    """The page that a link leads to, and the id in it."""
    path, _, name = link["href"].partition("#")
    return (page.parent / path.partition("?")[0]).resolve() if path else page, name


def frames(figure):
    """Every picture that a figure can show."""
    if not figure.select_one(".catlib-explorer"):
        return [str(svg) for svg in figure.select(".plot svg")]
    stored = json.loads(figure.select_one(".catlib-explorer script").string)
    return ["<".join(stored["tags"][i] for i in frame) for frame in stored["frames"].values()]


@every_page
def test_page_is_light_and_free_of_errors(page):
    assert len(gzip.compress(page.read_bytes())) < 500_000
    assert not article(page).select("img, script[type*=widget], .traceback, .stderr")
    values = [value.get_text() for value in article(page).select("span.output")]
    assert not [value for value in values if re.search(r"\bnan\b|np\.", value)]


@every_page
def test_every_figure_is_described_and_has_a_numbered_caption(page):
    for place, figure in enumerate(article(page).select("figure"), start=1):
        assert re.search(rf"[ .]{place} $", figure.select_one(".caption-number").get_text())
    for plot in article(page).select(".plot, .catlib-widget"):
        assert len(plot["aria-label"]) > 30
        caption = plot.find_parent("figure").figcaption.get_text()
        assert re.match(r"\s*Figure \d+(\.\d+)? .{20}", caption)


@every_page
def test_no_line_leaves_the_top_of_its_axes(page):
    for figure in article(page).select("figure"):
        for svg in frames(figure):
            tops = dict(re.findall(r'(?i)<clipPath id="(\w+)"><rect[^>]* y="([\d.]+)"', svg))
            for line in re.findall(r"<path [^>]*clip-path[^>]*fill:none[^>]*>", svg):
                heights = re.findall(r"[ML] \S+ (-?[\d.]+)", line)
                top = float(tops[re.search(r"url\(#(\w+)", line)[1]])
                assert all(float(y) > top - 1 for y in heights), figure.figcaption.get_text()


@every_page
def test_every_link_finds_its_target(page):
    for link in article(page).select("a[href]:not([href*=':'])"):
        file, name = destination(page, link)
        assert file.exists() and (not name or article(file).find(id=name)), link["href"]


@pytest.mark.parametrize(("name", "links"), [("glossary", "dd a"), ("ledger", "td a")])
def test_the_glossary_and_the_ledger_link_to_passages(name, links):
    page = SITE / f"book/appendices/{name}.html"
    places = [destination(page, link) for link in article(page).select(f"{links}.internal")]
    assert len(places) > 30
    for file, target in places:
        element = article(file).find(id=target)
        element = element.parent if element.name == "span" else element
        at_top = element is article(file).section
        assert not at_top, f"{target} is the top of a chapter"


@every_page
def test_the_books_own_type_has_every_character(page):
    known = set(map(chr, TTFont(SITE / "_static/fonts/sans.woff2").getBestCmap()))
    pictures = [svg for figure in article(page).select("figure") for svg in frames(figure)]
    assert set("".join([article(page).get_text(), *pictures])) - known <= {"\n"}


def test_the_fonts_come_with_their_licences_and_leave_the_reserved_name_alone():
    licences = (SITE / "_static/fonts/licences.txt").read_text(encoding="utf-8")
    assert licences.count("SIL OPEN FONT LICENSE Version 1.1") == 3
    for file in SITE.glob("_static/fonts/*.woff2"):
        assert TTFont(file)["name"].getBestFullName().startswith("Catbook")


def test_works_by_the_same_first_author_and_year_are_cited_apart():
    assert "Nosofsky, Gluck, et al. (1994)" in article(SITE / "book/welcome.html").get_text()


def test_every_page_is_in_the_contents():
    contents = yaml.safe_load((ROOT / "_toc.yml").read_text(encoding="utf-8"))
    listed = [chapter["file"] for part in contents["parts"] for chapter in part["chapters"]]
    assert {f"{name}.md" for name in [contents["root"], *listed]} == {s.as_posix() for s in SOURCES}


def test_the_reference_takes_no_part_of_a_sentence_for_a_type():
    page = article(SITE / "book/appendices/library.html")
    fields = {field.get_text().rstrip(":") for field in page.select(".field-list > dt")}
    assert fields == {"Parameters", "Attributes", "Returns", "Raises"}
