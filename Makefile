PORT ?= 8000
PYTHON ?= python3
REDIS_DATA ?= .run/redis

BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable

# Debian keeps nginx here.
export PATH := $(PATH):/usr/sbin

# The tests start many processes, and without a cache each would compile the whole program again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run run-redis test test-slow test-tools chaos lint bench screenshot

run: .venv/.installed
	$(BIN)/staffride serve --examples --port $(PORT)

run-redis: .venv/.installed
	$(BIN)/python -m service.launcher --port $(PORT) --folder "$(REDIS_DATA)"

# Work stealing keeps a file's tests, and so their costly fixtures, with one process.
PYTEST := $(BIN)/pytest --numprocesses auto --dist worksteal

test: test-tools
	$(PYTEST) -m "not slow" $(PYTEST_ARGS)

test-slow: test-tools
	$(PYTEST) -m slow $(PYTEST_ARGS)

test-tools: .venv/.installed-dev
	@.ci/require redis-server chromium pdftotext:poppler-utils nginx openssl

chaos: .venv/.installed-dev
	@.ci/require redis-server
	STAFFRIDE_CHAOS=long $(BIN)/pytest tests/system/chaos $(PYTEST_ARGS)

lint: .venv/.installed-dev node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	npm run --silent lint

bench: .venv/.installed-bench
	@.ci/require redis-server chromium
	$(BIN)/python -m benchmarks.speed $(PARTS)

screenshot: .venv/.installed-dev
	@.ci/require chromium pdftoppm:poppler-utils
	$(BIN)/python docs/screenshot.py
	$(BIN)/python docs/report_page.py

# pip, not python, marks a finished venv: where ensurepip is missing, venv fails half way.
$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' \
		|| { echo "staffride needs Python 3.11 or later. Name one with: make PYTHON=python3.11" >&2; exit 1; }
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) .
	@touch $@

.venv/.installed-dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) '.[dev]'
	@touch $@ .venv/.installed

.venv/.installed-bench: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) '.[bench]'
	@touch $@ .venv/.installed

node_modules/.package-lock.json: package.json package-lock.json
	npm ci --no-audit --no-fund
