#!/usr/bin/env bash
# Builds the tests and the fuzzers, or the targets named, under ASan and UBSan in build-sanitized/.
# One set of objects serves both. They are not optimized, which takes a fraction of the time to
# compile; for a long run of a fuzzer, set OPTIMIZE=-O1.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

flags=(
  "${OPTIMIZE:--O0}" -gline-tables-only -fno-omit-frame-pointer -D_GLIBCXX_ASSERTIONS
  "-fsanitize=address,undefined,fuzzer-no-link" -fno-sanitize-recover=all
  # The dictionary supplies the words that tracing comparisons would find slowly.
  -fno-sanitize-coverage=trace-cmp
)
cmake -S . -B build-sanitized -G Ninja -DCMAKE_BUILD_TYPE=Sanitized -DCMAKE_CXX_COMPILER=clang++ \
  -DCMAKE_CXX_FLAGS_SANITIZED="${flags[*]}" -DCMAKE_EXE_LINKER_FLAGS=-fuse-ld=lld \
  -DARAGONITE_BUILD_FUZZERS=ON -DARAGONITE_BUILD_BENCHMARKS=OFF \
  -DARAGONITE_STATIC_DEPENDENCIES=OFF -DARAGONITE_WARNINGS_AS_ERRORS=ON
cmake --build build-sanitized --parallel "$(nproc)" --target "${@:-all}"
