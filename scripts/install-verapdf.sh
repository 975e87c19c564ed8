#!/usr/bin/env bash
# Installs veraPDF and its Java from conda-forge into the given folder. With FOLDER/bin on the PATH, `npm test` also
# runs the tests that have veraPDF judge Galley's files.
set -euo pipefail

micromamba create -yq -p "${1:?Give the folder to install into}" -c conda-forge 'verapdf>=1.30'
