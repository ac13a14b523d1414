#!/bin/sh
# Builds the Dockerfile with buildah, and proves a small board in it. It needs root.
# The base is Debian from debootstrap with a copy of PYTHON, which must bring its own libraries, as
# conda's does. MIRROR names the Debian mirror; BUILD_OPTIONS go to buildah, as for a proxy.
set -eu
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export BUILDAH_ISOLATION=chroot
buildah() { command buildah --root "$scratch/images" --storage-driver vfs "$@"; }

debootstrap --variant=minbase --include=ca-certificates bookworm "$scratch/root" ${MIRROR:-} \
    > "$scratch/debootstrap.log"
cp -a "$("${PYTHON:-python3}" -c 'import sys; print(sys.base_prefix)')/." "$scratch/root/usr/local"
base=$(buildah from scratch)
buildah add --quiet "$base" "$scratch/root" /
buildah commit --quiet --rm "$base" base

git clone --quiet . "$scratch/source"
buildah build --quiet --build-arg BASE=localhost/base ${BUILD_OPTIONS:-} --tag boggle "$scratch/source"
mkdir "$scratch/data"
entrypoint=$(buildah inspect --format '{{range .OCIv1.Config.Entrypoint}}{{.}} {{end}}' boggle)
buildah run --volume "$scratch/data:/data" "$(buildah from boggle)" -- $entrypoint --size 2x3
grep '"boards_covered": "308915776"' "$scratch/data/results/scowl-2x3/certificate.json"
