PYTHON ?= python3
CORES ?= all
BIN := .venv/bin
export PATH := $(CURDIR)/$(BIN):$(PATH)
# As a variable, the constraints also reach the environments in which pip builds packages.
PIP := PIP_CONSTRAINT=constraints.txt $(BIN)/pip install --quiet --disable-pip-version-check

.PHONY: prove install test test-slow test-package test-container test-asan lint bench bench-full results

prove: install
	$(BIN)/boggle prove --fresh

install: .venv/built

.venv/built: constraints.txt pyproject.toml $(wildcard ext/*)
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(PIP) --editable '.[test,lint]'
	$(BIN)/python -m compileall -q boggle
	touch $@

test: install
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal

test-slow: install
	$(BIN)/pytest -m slow

test-package: install
	sh tests/package.sh

test-container:
	PYTHON=$(PYTHON) sh tests/container.sh

test-asan: install
	sh tests/asan.sh

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/cython-lint ext/*.pyx ext/*.pxd
	$(BIN)/snakefmt --check Snakefile rules
	$(BIN)/mypy

bench: install
	$(BIN)/python -m benchmarks short

# PEER is the folder of a built hybrid-boggle, and PEER_PYTHON the Python that runs it.
bench-full: install
	$(BIN)/python -m benchmarks full $(if $(PEER),--peer '$(PEER)') \
		$(if $(PEER_PYTHON),--peer-python '$(PEER_PYTHON)')

results: install
	$(BIN)/snakemake --cores $(CORES) --configfile results/published.yaml --config fresh=true

# Proves results/NAME again from its claim alone. A proof that is stopped goes on at the next call.
repeat-%: install
	mkdir -p build/repeated/$*
	cp results/$*/proof.yaml build/repeated/$*
	$(BIN)/boggle prove --out build/repeated/$* $(if $(filter-out all,$(CORES)),--cores $(CORES))
	cmp results/$*/certificate.json build/repeated/$*/certificate.json
