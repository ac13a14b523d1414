#!/bin/sh
# Installs the last commit as a wheel and from a git URL, each into a new environment, and
# proves a small board from an empty folder whose path has a space.
set -eu
top=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

check() {
    place="$scratch/$1 install"
    mkdir -p "$place/empty folder"
    .venv/bin/python -m venv --without-pip "$place/venv"
    .venv/bin/pip --python "$place/venv" install --quiet --no-compile -c constraints.txt "$2"
    cd "$place/empty folder"
    ../venv/bin/boggle prove --size 2x3
    ../venv/bin/boggle verify results/scowl-2x3
    cd "$top"
}

git clone --quiet . "$scratch/source"
.venv/bin/pip wheel --quiet --no-deps --wheel-dir "$scratch" "$scratch/source"
check wheel "$scratch"/boggle-*.whl
check git "git+file://$top"
