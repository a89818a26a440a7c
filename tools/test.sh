#!/usr/bin/env bash
# Installs what is missing, builds everything in build/ and runs the tests. Arguments go to CMake.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

tools/install-deps.sh test
cmake -S . -B build -DARAGONITE_BUILD_TESTS=ON "$@"
cmake --build build --parallel "$(nproc)"
ctest --test-dir build --parallel "$(nproc)" --output-on-failure --no-tests=error
