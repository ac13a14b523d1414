#!/bin/sh
# Installs the last commit from its git URL, which builds a wheel, into a new environment. Then it
# proves a small board from an empty folder whose path has a space.
set -eu
top=$PWD
place=$(mktemp -d)
trap 'rm -rf "$place"' EXIT

mkdir "$place/empty folder"
.venv/bin/python -m venv --without-pip "$place/an environment"
# Optimizing the kernels would triple the time, and has no bearing on what the wheel holds.
PIP_CONSTRAINT=constraints.txt .venv/bin/pip --python "$place/an environment" \
    install --quiet --no-compile --config-settings cmake.build-type=None "git+file://$top"
commit=$(git rev-parse HEAD | cut -c 1-12)
cd "$place/empty folder"
boggle="../an environment/bin/boggle"
"$boggle" prove --size 2x3
"$boggle" verify results/scowl-2x3
"$boggle" status results/scowl-2x3 | grep "commit $commit,"
