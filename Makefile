# Needs Python 3.11+, Node.js 20+ and make. Each target sets up whatever else it needs.

PYTHON ?= python3
BIN := .venv/bin
PINS := requirements/constraints.txt
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint $(PINS)
BENCHMARKS ?= $(basename $(notdir $(shell grep -l __main__ bench/*.py)))

.PHONY: run test lint bench site wheel browser pins clean

run: .venv/.run  ## Serve the page and open it
	$(BIN)/carom serve $(ARGS)

test: browser  ## Run the tests; ARGS goes to pytest
	$(BIN)/python -m pytest --numprocesses auto --maxprocesses 4 --dist loadfile $(ARGS)

lint: .venv/.dev  ## Check style, types and the import rules
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: browser  ## Print the benchmarks' tables; BENCHMARKS chooses among bench/*.py
	@for name in $(BENCHMARKS); do $(BIN)/python bench/$$name.py || exit; echo; done

site: .venv/.run  ## Write the static site to site/
	$(BIN)/carom build site

wheel: .venv/.run  ## Write a wheel, with the page in it, to dist/
	$(BIN)/python -m pip wheel --no-deps --wheel-dir dist .

browser: .venv/.dev
	$(BIN)/python tests/browser/chromium.py

pins:  ## Pin the Python packages anew (needs uv); ARGS=--upgrade takes the newest
	uv pip compile pyproject.toml --extra dev --universal --python-version 3.11 --quiet \
		--no-annotate --custom-compile-command "make pins" --output-file $(PINS) $(ARGS)

clean:  ## Remove what was built or fetched, but for .venv
	rm -rf build dist

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
		"Carom needs Python 3.11 or later: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv || { rm -f $@; exit 1; }

.venv/.run: pyproject.toml $(PINS) | $(BIN)/python
	$(INSTALL) --editable .
	@touch $@

.venv/.dev: pyproject.toml $(PINS) | $(BIN)/python
	$(INSTALL) --editable '.[dev]'
	@touch $@ .venv/.run
