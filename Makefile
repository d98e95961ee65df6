# Each target does its own set-up in .venv and node_modules.
ifeq ($(OS),Windows_NT)
PYTHON ?= python
BIN := .venv/Scripts
else
PYTHON ?= python3
BIN := .venv/bin
endif
# How many processes run the tests: one for each core, and at most four, since each loads models.
JOBS ?= auto
PYTEST := $(BIN)/python -m pytest -n $(JOBS) --maxprocesses 4 --dist worksteal
# pip compiles packages on one core, and this on all. Like pip, it skips files for a newer Python.
COMPILE := $(BIN)/python -m compileall -qq -j0 .venv || true
# The versions are locked, so the theme's notice about MkDocs 2 does not apply.
export NO_MKDOCS_2_WARNING := 1

.PHONY: site serve quick test browsers lint course record bench measure mutants picture lock

site: .venv/site.stamp
	$(BIN)/mkdocs build --strict

# Bytecode is dated to the second, and could hide the later of two quick edits.
serve: .venv/site.stamp
	PYTHONDONTWRITEBYTECODE=1 $(BIN)/mkdocs serve --dirty

quick: lint
	$(PYTEST) --quick

test: lint
	$(BIN)/python -m scripts.tools.browser
	$(PYTEST)

# Firefox and WebKit. It takes the build that `make test` kept, unless a source has changed.
browsers: .venv/dev.stamp
	$(BIN)/python -m pytest tests/browsers

lint: .venv/dev.stamp
	$(BIN)/python -m scripts.tools.node
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	$(BIN)/mypy
	npx biome ci --error-on-warnings
	npx tsc

course: .venv/site.stamp
	$(BIN)/python -m scripts.tools.browser
	$(BIN)/python -m scripts.course

record: .venv/dev.stamp
	$(BIN)/python -m scripts.evidence.record

bench: .venv/dev.stamp
	$(BIN)/python -m scripts.evidence.bench
	$(BIN)/python -m scripts.tools.browser
	$(BIN)/python -m scripts.evidence.bench.browser_model
	$(BIN)/python -m scripts.evidence.bench.python_start

measure: .venv/dev.stamp
	$(BIN)/python -m scripts.tools.browser
	$(BIN)/python -m scripts.evidence.measure

mutants: .venv/dev.stamp
	$(BIN)/pip install --quiet mutmut==3.10.0
	$(BIN)/python -m scripts.evidence.measure.mutants

picture: site .venv/dev.stamp
	$(BIN)/python -m scripts.tools.browser
	$(BIN)/python -m scripts.evidence.picture

lock: .venv/site.stamp
	$(BIN)/pip install --quiet uv
	$(BIN)/python -m scripts.tools.lock

.venv/pyvenv.cfg:
	$(PYTHON) -m venv .venv

.venv/site.stamp: requirements.txt pyproject.toml | .venv/pyvenv.cfg
	$(BIN)/pip install --quiet --no-compile -r requirements.txt
	$(COMPILE)
	touch $@

.venv/dev.stamp: requirements-dev.txt .venv/site.stamp
	$(BIN)/pip install --quiet --no-compile -r requirements-dev.txt
	$(COMPILE)
	touch $@
