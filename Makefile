PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready

.PHONY: book test lab refit bench lock clean

book: $(READY)  ## the site, in _build/html
	$(BIN)/jupyter-book build --warningiserror .

test: $(READY)  ## lint, types, the library, a clean build, and the site in a browser
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/pytest -n auto --ignore tests/book
	rm -rf _build/html _build/.doctrees _build/jupyter_execute
	$(MAKE) book
	$(BIN)/pytest -n auto tests/book

refit: $(READY)  ## the long searches; FITS="alcove dalr" runs only those
	$(BIN)/python -m scripts.refit $(FITS)

bench: $(READY)  ## timings
	$(BIN)/python -m scripts.bench

lock:  ## requirements.txt from pyproject.toml; needs uv
	uv pip compile --quiet --universal --python-version 3.11 --all-extras --no-annotate \
		--no-header --constraint requirements.txt pyproject.toml > requirements.new
	(echo '# Compiled from pyproject.toml by `make lock`.'; echo '-e .'; cat requirements.new) > requirements.txt
	rm requirements.new

clean:
	rm -rf _build

$(READY): requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet -r requirements.txt
	touch $@
