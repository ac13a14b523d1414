PYTHON ?= python3
CORES ?= all
BIN := .venv/bin
export PATH := $(CURDIR)/$(BIN):$(PATH)
PIP := $(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt
BUILD := $(PIP) --no-build-isolation --config-settings build-dir=build/editable --editable

.PHONY: prove install test test-slow test-package test-asan lint bench bench-full results

prove: install
	$(BIN)/boggle prove

install: .venv/built

.venv/tools: constraints.txt
	$(PYTHON) -m venv .venv
	$(PIP) cmake cython ninja scikit-build-core
	touch $@

.venv/built: .venv/tools pyproject.toml $(wildcard ext/*)
	$(BUILD) '.[test,lint]'
	$(BIN)/python -m compileall -q boggle
	touch $@

test: install
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal

test-slow: install
	$(BIN)/pytest -m slow

test-package: install
	sh tests/package.sh

test-asan: install
	sh tests/asan.sh

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/cython-lint ext/*.pyx ext/*.pxi
	$(BIN)/snakefmt --check Snakefile rules
	$(BIN)/mypy

bench: install
	$(BIN)/python -m benchmarks short

# PEER is the folder of a built hybrid-boggle, and PEER_PYTHON the Python that runs it.
bench-full: install
	$(BIN)/python -m benchmarks full $(if $(PEER),--peer '$(PEER)') \
		$(if $(PEER_PYTHON),--peer-python '$(PEER_PYTHON)')

results: install
	$(BIN)/snakemake --cores $(CORES) --configfile results/published.yaml
