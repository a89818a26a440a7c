#!/usr/bin/env python3
"""Writes seeds/ and sql.dict for the fuzzers, from the golden files, the example and the tables."""

import argparse
import hashlib
import re
import shutil
from collections.abc import Iterator
from pathlib import Path

import sources

_DIALECT = re.compile(r"dialect (\w+)")
_SYMBOLS = "( ) [ ] , . ; :: ' \" ` -- /* */ /*+ <=> <> != <= >= || -> => ${ \\u 1e9 0.5 1BD x'"
_SYMBOLS += " } // $$ U&' E' N' r' _UTF8 0x41 hivevar: hiveconf: |>"


def words_of(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.lower()))


def cases_of(golden: str) -> Iterator[str]:
    """Each case as a script: a comment that picks the dialect, the setup that it needs, its SQL."""
    dialect = "spark"
    setup: list[str] = []
    for block in re.split(r"\n\s*\n", golden):
        lines = [line for line in block.splitlines() if not line.startswith("#")]
        while lines and (match := _DIALECT.fullmatch(lines[0])):
            dialect, setup, lines = match[1], [], lines[1:]
        if lines[:1] == ["run"]:
            setup += "\n".join(lines[1:]).split(";")
        elif "----" in lines:
            sql = "\n".join(lines[1 : lines.index("----")])
            needed = [part.strip() for part in setup if is_needed(part, words_of(sql))]
            yield f"-- {dialect}\n" + ";\n".join([*needed, sql])


def is_needed(statement: str, words: set[str]) -> bool:
    table = re.search(r"\bTABLE\s+(?:\w+\.)*(\w+)", statement, re.IGNORECASE)
    return table[1].lower() in words if table else bool(statement.strip())


def seeds() -> Iterator[str]:
    for path in (sources.ROOT / "test").rglob("*.test"):
        yield from cases_of(sources.read(path))
    for path in (sources.ROOT / "docs/example").rglob("*.sql"):
        yield sources.read(path)


def dictionary() -> set[str]:
    keywords = sources.read(sources.ROOT / "lib/dialect/keywords.def")
    words = {f" {word} " for word in re.findall(r'^KEYWORD\(\w+, "(\w+)"', keywords, re.MULTILINE)}
    for path in (sources.ROOT / "lib/functions").rglob("*.cpp"):
        words |= {f" {name}(" for name in re.findall(r'\{\s*"([a-z_]\w*)', sources.read(path))}
    schema = sources.read(sources.ROOT / "docs/example/schema.sql")
    return words | set(re.findall(r"\b[a-z_]+\b", schema)) | set(_SYMBOLS.split())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder: Path = parser.parse_args().folder

    shutil.rmtree(folder / "seeds", ignore_errors=True)
    (folder / "seeds").mkdir(parents=True)
    for seed in map(str.encode, seeds()):
        (folder / "seeds" / hashlib.sha256(seed).hexdigest()[:16]).write_bytes(seed)
    escaped = (word.replace("\\", "\\\\").replace('"', '\\"') for word in sorted(dictionary()))
    (folder / "sql.dict").write_text("".join(f'"{word}"\n' for word in escaped))


if __name__ == "__main__":
    main()
