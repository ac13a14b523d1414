#!/bin/sh
# Installs the lowest version of each dependency that pyproject.toml allows, and runs the tests.
set -eu
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

grep -oE '"[a-z0-9-]+(\[[a-z]+\])?>=[0-9.]+' pyproject.toml |
    sed -E 's/"//; s/\[.*\]//; s/>=/==/' > "$scratch/lowest.txt"
"${PYTHON:-python3}" -m venv "$scratch/venv"
PIP_CONSTRAINT="$scratch/lowest.txt" "$scratch/venv/bin/pip" install --quiet '.[test]'
"$scratch/venv/bin/pytest" --numprocesses auto --maxprocesses 4 "$@"
