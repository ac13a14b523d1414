#!/bin/sh
# Runs the kernels' tests on a build with bounds checks, invariants and AddressSanitizer (Linux, GCC).
set -eu
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# An environment that borrows the libraries of .venv, but not its build of this package.
.venv/bin/python -m venv --without-pip "$scratch"
site='import site; print(site.getsitepackages()[0])'
.venv/bin/python -c "$site" > "$("$scratch/bin/python" -c "$site")/libraries.pth"
.venv/bin/pip install --quiet --no-deps \
    --target "$("$scratch/bin/python" -c "$site")" --config-settings cmake.define.CHECKED=ON .

LD_PRELOAD="$(cc -print-file-name=libasan.so) $(cc -print-file-name=libstdc++.so)" \
    ASAN_OPTIONS=detect_leaks=0 "$scratch/bin/python" -P -m pytest --capture sys --numprocesses 2 \
    -k "not portable and not published and not signature and not a_climb_finds" \
    tests/test_search.py tests/test_solver.py tests/test_toolbox.py "$@"
