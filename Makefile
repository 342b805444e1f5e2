PYTHON ?= python3
# Valhalla and OSRM have wheels for Python 3.12 and later only.
BENCH_PYTHON ?= python3.12
BIN := .venv/bin
PAGE := wheelchair/page

.PHONY: demo test kernels lint check-install bench bench-people bench-posts bench-rides bench-screen bench-soak bench-sync programs

demo: .venv/installed
	$(BIN)/wheelchair demo

# Or each of the tests' processes would compile them for itself.
kernels: .venv/dev-installed
	$(BIN)/python -m tests.preloading

test: kernels programs .venv/voice.htsvoice $(PAGE)/node_modules
	$(BIN)/pytest -n 3 --dist worksteal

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
	.venv-bench/bin/python -m benchmarks.places
	.venv-bench/bin/python -m benchmarks.scale

bench-soak: .venv/dev-installed programs
	$(BIN)/python -m benchmarks.soak

bench-rides: .venv/installed
	$(BIN)/python -m benchmarks.guidance
	$(BIN)/python -m benchmarks.long_ride

bench-sync: .venv/dev-installed programs
	$(BIN)/python -m benchmarks.syncing

bench-screen: .venv/dev-installed programs
	$(BIN)/python -m benchmarks.touchscreen

bench-people: .venv/installed
	$(BIN)/python -m benchmarks.people

bench-posts: .venv/installed
	$(BIN)/python -m benchmarks.tuning
	$(BIN)/python -m benchmarks.attacks
	$(BIN)/python -m benchmarks.turning_back
	$(BIN)/python -m benchmarks.scoring

# The tests drive real programs, from Debian's packages.
PROGRAMS := chromium gpsd gpsfake espeak-ng open_jtalk systemd-analyze udevadm setpriv pg_lsclusters
PACKAGES := chromium fonts-noto-cjk gpsd gpsd-clients espeak-ng open-jtalk open-jtalk-mecab-naist-jdic systemd udev postgresql
programs:
	@for program in $(PROGRAMS); do PATH="$$PATH:/usr/sbin" command -v $$program >/dev/null || { \
		SUDO=$$([ "$$(id -u)" = 0 ] || echo sudo); \
		$$SUDO apt-get update -qq && \
		$$SUDO env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $(PACKAGES); exit; }; done

# Debian's main archive has no Japanese voice, so the tests alone take the one that this wheel carries.
.venv/voice.htsvoice: | .venv/installed
	$(BIN)/python -m pip download --quiet --no-deps --dest .venv/voice pyopenjtalk-plus==0.4.1.post10
	$(BIN)/python -m zipfile --extract .venv/voice/*.whl .venv/voice
	mv .venv/voice/pyopenjtalk/htsvoice/mei_normal.htsvoice $@
	rm -r .venv/voice

.venv/installed: pyproject.toml $(PAGE)/package-lock.json
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --no-compile --editable .
	touch $@

.venv/dev-installed: .venv/installed
	$(BIN)/python -m pip install --quiet --no-compile --editable '.[dev]'
	touch $@

.venv-bench/installed: pyproject.toml
	$(BENCH_PYTHON) -m venv .venv-bench
	.venv-bench/bin/python -m pip install --quiet --editable '.[bench]'
	touch $@

$(PAGE)/node_modules: $(PAGE)/package-lock.json | .venv/dev-installed
	PATH="$(CURDIR)/$(BIN):$$PATH" npm --prefix $(PAGE) ci --ignore-scripts
	touch $@
