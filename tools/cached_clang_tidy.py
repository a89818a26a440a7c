"""Runs clang-tidy, skipping each file that has passed before with the same inputs."""

import functools
import hashlib
import os
import subprocess
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import sources

# No path in these depends on the checkout, so that one cache serves all of them. A precompiled
# header would not help: the time goes to walking the standard library, not to parsing it.
FLAGS = (
    "-xc++",
    "-std=c++20",
    *(f"-I{folder}" for folder in sources.INCLUDE_FOLDERS),
    '-DARAGONITE_VERSION="0"',
    '-DARAGONITE_TEST_DIR="test"',
    '-DARAGONITE_EXAMPLE_DIR="docs/example"',
    '-DARAGONITE_SQL_EXPLAIN="sql-explain"',
)


@functools.cache
def _digest(path: Path) -> bytes:
    return hashlib.sha256(bytes(path) + b"\0" + path.read_bytes()).digest()


def _describe_setup() -> bytes:
    version = subprocess.run(["clang-tidy", "--version"], capture_output=True, check=True).stdout
    return version + _digest(Path(".clang-tidy")) + " ".join(FLAGS).encode()


def _run(path: Path, stamp: Path) -> list[str]:
    command = ["clang-tidy", "--quiet", str(path), "--", *FLAGS, "-fno-caret-diagnostics"]
    result = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    if result.returncode == 0:
        stamp.touch()
        return []
    return [(result.stdout + result.stderr).replace(f"{sources.ROOT}/", "").rstrip()]


def find_faults(paths: list[Path], cache: Path) -> Iterator[str]:
    cache.mkdir(parents=True, exist_ok=True)
    setup = _describe_setup()
    stamps: dict[Path, Path] = {}
    # The longest first, so that no core idles at the end.
    for path in sorted(paths, key=lambda path: -path.stat().st_size):
        inputs = b"".join(map(_digest, [path, *sources.with_includes(path)]))
        stamp = cache / hashlib.sha256(setup + inputs).hexdigest()
        if not stamp.exists():
            stamps[path] = stamp
    print(f"clang-tidy: {len(stamps)} to check, {len(paths) - len(stamps)} cached", flush=True)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        for faults in pool.map(_run, stamps.keys(), stamps.values()):
            yield from faults
