#!/usr/bin/env bash
# Runs a fuzzer that tools/build-sanitized.sh has built, on seeds from the project's own SQL:
#
#   tools/fuzz.sh parser|road [libFuzzer flags, such as -max_total_time=1200]
#
# An input that fails is saved in build-sanitized/fuzz/; give its path to the fuzzer to replay it.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

name=${1:?give the name of a fuzzer: parser or road}
shift
work=build-sanitized/fuzz
mkdir -p "$work/$name"
tools/fuzz_seeds.py "$work"
"build-sanitized/test/fuzz/${name}_fuzzer" -dict="$work/sql.dict" -artifact_prefix="$work/$name-" \
  -max_len=4096 -timeout=30 "$@" "$work/$name" "$work/seeds"
