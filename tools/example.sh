#!/usr/bin/env bash
# Installs what is missing, builds build/sql-explain and explains a query of docs/example.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

tools/install-deps.sh build
cmake -S . -B build >&2
cmake --build build --target sql-explain --parallel "$(nproc)" >&2

query=docs/example/queries/busiest_stations.sql
command=(build/sql-explain --catalog docs/example/schema.sql --stats docs/example/stats.json "$query")
printf '\n$ cat %s\n%s\n\n$ %s\n' "$query" "$(<"$query")" "${command[*]}"
"${command[@]}"
