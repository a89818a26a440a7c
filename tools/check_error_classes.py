#!/usr/bin/env python3
"""Checks that each error class that the library raises has its row, and so its SQLSTATE."""

import os
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

import sources

TABLE = Path("lib/base/error_classes.def")

# A member called Fail is the parser's, which takes what it expected; its Refuse takes a class.
_RAISER = r"(?<![\w.>])(?:Fail|FailWithHint|MakeDiagnostic)|\bRefuse"
# The first argument may choose between classes: Fail(a ? "A" : "B", ...).
_CALL = re.compile(rf"(?:{_RAISER})\(((?:[^,;()]|\([^()]*\))*),")
_CLASS = re.compile(r'"([A-Z_][A-Z0-9_]*)(?:\.[A-Z0-9_.]*)?"')


def find_faults(paths: Iterable[Path]) -> Iterator[str]:
    listed = set(re.findall(r"^ERROR_CLASS\((\w+),", sources.read(TABLE), re.MULTILINE))
    for path in paths:
        if path.suffix not in sources.CPP_SUFFIXES or not path.is_relative_to("lib"):
            continue
        text = sources.read(path)
        for call in _CALL.finditer(text):
            for name in _CLASS.findall(call[1]):
                if name not in listed:
                    line = sources.line_of(text, call.start())
                    yield f"{path}:{line}: error: the class {name} is not in {TABLE}"


if __name__ == "__main__":
    os.chdir(sources.ROOT)
    sys.exit("\n".join(find_faults(sources.all_files())) or 0)
