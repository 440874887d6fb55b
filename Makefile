PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin
PIP := $(BIN)/python -m pip --disable-pip-version-check

.PHONY: run install test test-servers lint bench requirements

run: install
	@$(BIN)/semmed setup
	@exec $(BIN)/semmed serve --port $(PORT)

install: .venv/.installed

test: .venv/.installed-dev
	$(BIN)/pytest $(TESTS)

test-servers: .venv/.installed-dev
	$(BIN)/python -m tests.on_servers $(TESTS) $(SERVER_TESTS)

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.installed-dev
	$(PIP) install --quiet --constraint requirements.txt --editable '.[bench]'
	$(BIN)/semmed setup
	$(BIN)/python -m benchmarks $(BENCH)

COMPILE := $(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate
requirements: .venv/.installed-dev
	$(COMPILE) pyproject.toml --output-file requirements.txt
	$(COMPILE) pyproject.toml --extra test --extra lint --constraint requirements.txt \
		--output-file requirements-dev.txt

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit("SemMed needs Python 3.11 or later; try: make PYTHON=python3.11" if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

.venv/.installed: requirements.txt pyproject.toml | $(BIN)/python
	@echo "Installing SemMed's requirements (once)…"
	@$(PIP) install --no-deps --requirement requirements.txt
	@$(PIP) install --quiet --no-deps --editable .
	@touch $@

.venv/.installed-dev: requirements-dev.txt .venv/.installed
	@echo "Installing the test and lint tools (once)…"
	@$(PIP) install --quiet --no-deps --requirement requirements-dev.txt
	@touch $@
