PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin

.PHONY: run test bench site browsers

run: .venv/installed
	$(BIN)/armor-roll serve --port $(PORT)

site: .venv/installed
	$(BIN)/armor-roll build _site

test: browsers node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/pytest

bench: browsers node_modules/.package-lock.json
	$(BIN)/python -m tests.bench $(ONLY)

browsers: .venv/tools-installed
	$(BIN)/python tests/support/browsers.py

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/tools-installed: .venv/installed requirements-dev.txt
	$(BIN)/pip install --quiet --requirement requirements-dev.txt
	touch $@

node_modules/.package-lock.json: package.json package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund
