"""Run a built page's live cells in a browser, for the slow tests and the timings."""

from typing import Any

from playwright.sync_api import Page

Item = dict[str, Any]

# Runs each item as its button would, and waits for an explorer's first frame.
RUN = """async (ids) => {
    const results = [];
    for (const item of livePage.items) {
        if (item.kind === "work" || (ids && !ids.includes(item.id))) continue;
        const [published, start] = [item.output.textContent, performance.now()];
        const above = [];
        const progress = (words) => words.startsWith("Running a cell above") && above.push(words);
        await item.update({ progress });
        while (item.output.querySelector(".problem:empty + .plot:empty")) {
            await new Promise((done) => setTimeout(done, 10));
        }
        const failure = item.output.querySelector(".live-error, .problem:not(:empty), abbr");
        const { id, kind, code, reads, writes } = item;
        results.push({
            id, kind, code, reads, writes, published, above,
            text: item.output.textContent,
            failure: failure && (failure.title || failure.textContent),
            seconds: (performance.now() - start) / 1000,
        });
    }
    return results;
}"""


def warm(tab: Page) -> None:
    """Start Python, with what tables and figures need."""
    tab.evaluate("livePage.python.ask({action: 'warm'})")


def run_items(tab: Page, ids: list[str] | None = None) -> list[Item]:
    """Run these cells and numbers, or else all of them, from the top."""
    return tab.evaluate(RUN, ids)


def chain_seconds(items: list[Item]) -> dict[str, float]:
    """For each cell of a page that has been run, its time with that of the cells that it needs."""
    writers: dict[str, str] = {}
    chains: dict[str, set[str]] = {}
    for item in items:
        needs = (chains[writers[name]] for name in item["reads"] if name in writers)
        chains[item["id"]] = {item["id"]}.union(*needs)
        writers |= dict.fromkeys(item["writes"], item["id"])
    seconds = {item["id"]: item["seconds"] for item in items}
    cells = [item["id"] for item in items if item["kind"] == "cell"]
    return {cell: sum(seconds[link] for link in chains[cell]) for cell in cells}
