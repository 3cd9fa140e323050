"""Put the experiment at the site's root as a page of its own, for an instructor to link to."""

from pathlib import Path

from sphinx.application import Sphinx

from catlib import experiment


def write_page(app: Sphinx, error: Exception | None) -> None:
    if error is None and app.builder.format == "html":
        experiment().save(Path(app.outdir, "experiment.html"))


def setup(app: Sphinx) -> None:
    app.connect("build-finished", write_page)
