PYTHON ?= python3
# Valhalla and OSRM have wheels for Python 3.12 and later only.
BENCH_PYTHON ?= python3.12
BIN := .venv/bin
PAGE := wheelchair/page

.PHONY: demo test lint check-install bench bench-posts browser

demo: .venv/installed
	$(BIN)/wheelchair demo

test: .venv/dev-installed browser
	$(BIN)/pytest -n 2 --dist worksteal

lint: .venv/dev-installed $(PAGE)/node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	PATH="$(CURDIR)/$(BIN):$$PATH" npm --prefix $(PAGE) run --silent check

check-install: .venv/dev-installed
	.ci/check-install $(BIN)/python

bench: .venv-bench/installed
	.venv-bench/bin/python -m benchmarks.peers
	.venv-bench/bin/python -m benchmarks.interfaces

bench-posts: .venv/installed
	$(BIN)/python -m benchmarks.tuning
	$(BIN)/python -m benchmarks.attacks
	$(BIN)/python -m benchmarks.turning_back
	$(BIN)/python -m benchmarks.scoring

# The browser tests drive the system's Chromium.
browser:
	@command -v chromium >/dev/null || command -v chromium-browser >/dev/null || { \
		SUDO=$$([ "$$(id -u)" = 0 ] || echo sudo); \
		$$SUDO apt-get update -qq && $$SUDO apt-get install -y -qq chromium fonts-noto-cjk; }

.venv/installed: pyproject.toml $(PAGE)/package-lock.json
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/dev-installed: .venv/installed
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@

.venv-bench/installed: pyproject.toml
	$(BENCH_PYTHON) -m venv .venv-bench
	.venv-bench/bin/python -m pip install --quiet --editable '.[bench]'
	touch $@

$(PAGE)/node_modules: $(PAGE)/package-lock.json | .venv/dev-installed
	PATH="$(CURDIR)/$(BIN):$$PATH" npm --prefix $(PAGE) ci --ignore-scripts
	touch $@
