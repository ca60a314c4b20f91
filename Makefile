# Every target sets up what it needs in .venv. The machine needs only Python 3.11+ and Rust.

PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: run build chromium test pytest beside-pytest cargo-test lint linters format docs train bench \
	mutants compare fuzz clean check-dist check-lowest check-platforms check-arm check-free-threaded \
	check-train calibrate tuner web c check-hosts check-windows

run: build
	$(BIN)/tonga-balls simulate tonga --games 50_000_000
	@echo
	$(BIN)/tonga-balls simulate balls --games 10_000_000

build: $(VENV)/.build
	VIRTUAL_ENV=$(abspath $(VENV)) PIP_QUIET=1 $(BIN)/maturin develop --release

# The JavaScript module and the page that needs no server, in target/web.
web:
	$(PYTHON) scripts/build_web.py

# The C library and its header, in target/c.
c:
	$(PYTHON) scripts/build_c.py

# For the tests of the page. Where none can be had it says so, and fails only under CI.
chromium: $(VENV)/.test
	$(BIN)/python tests/support/find_chromium.py

# pytest takes longest, so the linters and the Rust tests run beside it and give way to it.
test: build chromium
	$(MAKE) --no-print-directory -j2 pytest beside-pytest

# The tests start hundreds of interpreters, which should not each compile the package again.
pytest:
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -q

# Cargo cannot reach make's jobserver, and would warn about it.
beside-pytest:
	MAKEFLAGS= nice -n 19 $(MAKE) --no-print-directory linters docs cargo-test check-train VENV=$(VENV)

cargo-test:
	cargo test --locked --quiet --workspace --exclude tonga-balls-bindings --exclude tonga-balls-fuzz \
		--exclude tonga-balls-tune

lint: build linters

linters: $(VENV)/.test $(VENV)/.train
	cargo fmt --all --check
	PYO3_PYTHON=$(abspath $(BIN))/python cargo clippy --locked --quiet --workspace --all-targets -- -D warnings
	$(BIN)/python scripts/notices.py --check
	$(BIN)/ruff format --check
	$(BIN)/ruff check
	$(BIN)/lint-imports --no-logo --no-cache
	$(BIN)/mypy
	$(BIN)/python -m mypy.stubtest --allowlist tests/support/stubtest.txt tonga_balls._native

format: $(VENV)/.test
	cargo fmt --all
	$(BIN)/ruff check --fix-only --quiet
	$(BIN)/ruff format --quiet

# The reference takes the native classes from their stub, so this needs no build.
# Zensical checks the links to pages and headings, and the test those to other files.
docs: $(VENV)/.docs $(VENV)/.test
	$(BIN)/pytest -q --noconftest tests/promises/test_docs.py -k links
	rm -rf target/manual target/sources
	mkdir -p target/manual target/sources
	cp -R README.md CHANGELOG.md LICENSE* docs examples target/manual
	cp -R python/tonga_balls target/sources
	rm -f target/sources/tonga_balls/*.so
	$(BIN)/zensical build --clean --strict

# Stop it at any time: it goes on from target/train. Delete that folder to start from nothing.
train: tuner
	$(BIN)/python train/course.py target/release/tonga-balls-tune target/train rust/engine/weights

# Only the last part of that: the values and margins. It goes on from target/calibrate.
calibrate: tuner
	$(BIN)/python train/course.py --calibrate target/release/tonga-balls-tune target/calibrate rust/engine/weights

tuner: build $(VENV)/.train
	cargo build --locked --release --package tonga-balls-tune

# One small step of each kind.
check-train: $(VENV)/.train
	cargo build --locked --quiet --package tonga-balls-tune
	rm -rf target/tiny
	$(BIN)/python train/course.py --tiny target/debug/tonga-balls-tune target/tiny target/tiny/out tonga balls2
	TONGA_BALLS_WEIGHTS=target/tiny/weights $(BIN)/python train/check_network.py target/tiny

# BENCH="simulate play" runs only those. AGAINST=<commit> compares with that commit instead of 0.3.
bench: build $(VENV)/.bench
	$(BIN)/python benchmarks/run.py $(BENCH) $(if $(AGAINST),--against $(AGAINST))

mutants: build $(VENV)/.test
	$(BIN)/python scripts/mutants.py

compare: build $(VENV)/.test
	$(BIN)/python scripts/long_comparison.py

fuzz: build $(VENV)/.fuzz
	$(BIN)/python scripts/fuzz.py

# PYTHONS="/path/to/python3.14" also tries the wheel on those.
check-dist: build
	$(BIN)/python scripts/check_dist.py $(PYTHONS)

check-lowest: build
	$(BIN)/python scripts/check_lowest.py

check-platforms: $(VENV)/.test
	$(BIN)/python scripts/check_platforms.py

check-hosts: build chromium web c
	$(BIN)/python scripts/check_hosts.py

check-windows: $(VENV)/.build
	$(BIN)/python scripts/check_windows.py

check-arm: $(BIN)/python
	$(BIN)/python scripts/check_arm.py

check-free-threaded: $(VENV)/.build chromium
	$(BIN)/python scripts/check_free_threaded.py

clean:
	rm -rf $(VENV) target dist python/tonga_balls/*.so

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet "pip>=25.1"

# One stamp for each dependency group in pyproject.toml.
$(VENV)/.%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --group $*
	@touch $@
