#!/usr/bin/env python3
"""Writes every file that follows from the declarations, or with --check compares them."""

import argparse
import sys
from pathlib import Path

import for_builds
import for_c
from contract_assertions import Assertions
from contract_comments import header_of, with_comment
from contract_files import read_contracts
from declarations import ROOT, Library, Mistake
from text import C_BANNER


def left_over(library: Library, wanted: dict[str, str]) -> list[Path]:
    """Files of ours whose field or family is declared no more."""
    paths = {path for folder in library.folders for pattern in ("*.[cS]", "*.inc")
             for path in (library.root / folder).rglob(pattern)}
    return [path for path in sorted(paths)
            if path.relative_to(library.root).as_posix() not in wanted
            and path.read_bytes().startswith(C_BANNER.encode())]


def from_contracts(library: Library) -> dict[str, str]:
    """The comment and the assertions of each contracts.ini that a header asks for."""
    files, every = {}, read_contracts(library)
    for file in {library.root / contracts.path for contracts in every}:
        family = [contracts for contracts in every if library.root / contracts.path == file]
        if header := header_of(file):
            files[header.relative_to(library.root).as_posix()] = with_comment(header, file, family)
            files |= Assertions(file, family).outputs()
    return files


def update(library: Library, check: bool) -> list[str]:
    """Returns the files that differed."""
    files = for_c.outputs(library) | from_contracts(library)
    stale = []
    for path in left_over(library, files):
        stale.append(path.relative_to(library.root).as_posix())
        if not check:
            path.unlink()
    for name, text in (files | for_builds.outputs(library)).items():
        path = library.root / name
        if not path.exists() or path.read_text() != text:
            stale.append(name)
            if not check:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(text)
    return stale


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing; fail on a difference")
    check = parser.parse_args().check
    try:
        stale = update(Library(ROOT), check)
    except Mistake as mistake:
        print(mistake, file=sys.stderr)
        return 1
    for name in stale if check else []:
        print(f"{name} is out of date: run scripts/generate", file=sys.stderr)
    return int(check and bool(stale))


if __name__ == "__main__":
    sys.exit(main())
