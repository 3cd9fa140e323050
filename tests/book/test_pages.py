"""Every page of the built site, and every explorer on it, as a reader meets them."""

import gzip
import re
from pathlib import Path

import pytest
import yaml
from axe_playwright_python.sync_playwright import Axe
from bs4 import BeautifulSoup
from playwright.sync_api import expect

ROOT = Path(__file__).parents[2]
SITE = ROOT / "_build/html"
SOURCES = sorted(path.relative_to(ROOT) for path in ROOT.glob("book/**/*.md"))
every_page = pytest.mark.parametrize("source", SOURCES, ids=lambda path: path.stem)

UNFOLD = """() => {
    document.querySelectorAll('article details').forEach(d => d.open = true);
    document.querySelectorAll('.toggle-hidden').forEach(d => d.classList.remove('toggle-hidden'));
}"""
SET_VALUE = "(e, v) => { e.value = v; e.dispatchEvent(new Event('input', {bubbles: true})); }"
OVERFLOW = """() => {
    const scrolls = (e) => ['auto', 'scroll'].includes(getComputedStyle(e).overflowX);
    const clipped = (e) => e.tagName !== 'ARTICLE' && (scrolls(e) || clipped(e.parentElement));
    return [...document.querySelectorAll('article *')]
        .filter(e => e.getBoundingClientRect().right > innerWidth + 1 && !clipped(e.parentElement)
            || e.tagName === 'MJX-MATH' && e.getBoundingClientRect().left < 0)
        .filter(e => !e.closest('mjx-assistive-mml'))
        .slice(0, 5).map(e => e.outerHTML.slice(0, 150));
}"""


def html_of(source):
    return source.with_suffix(".html").as_posix()


def use_every_control(tab):
    """By keyboard, each control must bring up another figure, and one that the browser can draw."""
    for explorer in tab.locator(".catlib-explorer").all():
        image = explorer.locator("img")
        for control in explorer.locator("input, select").all():
            keys = ["Space"] * 2 if control.get_attribute("type") == "checkbox" else ["Home", "End"]
            start, seen = control.input_value(), {image.get_attribute("src")}
            for key in keys:
                control.press(key)
                seen.add(image.evaluate("async img => { await img.decode(); return img.src; }"))
            assert len(seen) > 1, f"dead control: {control.evaluate('e => e.outerHTML')}"
            if keys[0] == "Home":
                control.evaluate(SET_VALUE, start)


@every_page
@pytest.mark.parametrize("reader", ["laptop, light, served", "phone, dark, from a file"])
def test_page_in_a_browser(source, reader, new_tab, served):
    phone = reader.startswith("phone")
    base, theme = (SITE.as_uri() + "/", "dark") if phone else (served, "light")
    size = {"width": 375 if phone else 1280, "height": 800}
    tab = new_tab(base, viewport=size, color_scheme=theme, reduced_motion="reduce")
    tab.goto(base + html_of(source))
    expect(tab.locator("html")).to_have_attribute("data-theme", theme)
    tab.evaluate("() => window.MathJax?.startup?.promise")
    assert tab.locator("article .math:not(:has(mjx-container)), mjx-merror").count() == 0

    text = (ROOT / source).read_text(encoding="utf-8")
    assert tab.locator(".catlib-explorer").count() == len(re.findall(r"(?m)^explore\(", text))
    assert tab.locator("div.solution:not(.toggle-hidden)").count() == 0
    tab.evaluate(UNFOLD)
    use_every_control(tab)

    assert tab.evaluate("document.documentElement.scrollWidth") <= size["width"]
    assert tab.evaluate(OVERFLOW) == []
    options = {"resultTypes": ["violations"], "iframes": False, "preload": False}
    # Code is coloured by one style throughout, so its many tokens are checked on one page.
    skipped = [] if source.stem == "alcove" else ["article pre > span"]
    context = {"include": ["article.bd-article"], "exclude": skipped}
    found = Axe().run(tab, context=context, options=options).response["violations"]
    serious = [v for v in found if v["impact"] in {"serious", "critical"}]
    assert [
        (v["id"], v["nodes"][0]["html"], v["nodes"][0]["failureSummary"]) for v in serious
    ] == []
    assert tab.problems() == []


@every_page
def test_page_is_light_described_and_linked(source):
    page = SITE / html_of(source)
    article = BeautifulSoup(page.read_text(encoding="utf-8"), "html.parser").article
    images = article.select("img")
    assert all(len(image["alt"]) > 30 for image in images)
    files = [page, *(page.parent / i["src"] for i in images if not i["src"].startswith("data:"))]
    assert sum(len(gzip.compress(file.read_bytes())) for file in files) < 500_000
    for link in article.select("a[href]"):
        target = re.split("[#?]", link["href"])[0]
        assert ":" in target or (page.parent / target).exists(), link["href"]
    assert not article.select("script[type*=widget], .traceback, .stderr")
    values = [value.get_text() for value in article.select("span.output")]
    assert not [value for value in values if re.search(r"\bnan\b|np\.", value)]


def test_every_page_is_in_the_contents():
    contents = yaml.safe_load((ROOT / "_toc.yml").read_text(encoding="utf-8"))
    listed = [chapter["file"] for part in contents["parts"] for chapter in part["chapters"]]
    assert {f"{name}.md" for name in [contents["root"], *listed]} == {s.as_posix() for s in SOURCES}


def test_without_javascript_an_explorer_shows_its_default(new_tab, served):
    tab = new_tab(served, java_script_enabled=False)
    tab.goto(served + "book/welcome.html")
    image = tab.locator(".catlib-explorer img")
    assert image.bounding_box()["height"] > 200
    expect(tab.locator(".catlib-explorer input")).to_be_disabled()


def test_the_phone_menu_and_the_search_work(new_tab, served):
    tab = new_tab(served, viewport={"width": 375, "height": 800})
    tab.goto(served + "index.html", wait_until="commit")
    tab.wait_for_url("**/book/welcome.html")
    tab.locator(".bd-header-article .primary-toggle").click()
    tab.locator(".bd-sidebar-primary").get_by_role("link", name="ALCOVE").click()
    expect(tab.locator("article h1")).to_contain_text("ALCOVE")
    tab.goto(served + "search.html?q=coupling")
    expect(tab.locator("#search-results")).to_contain_text("The rational model")
    assert tab.problems() == []
