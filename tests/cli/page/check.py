#!/usr/bin/env python3
"""Checks the report's page in Chromium, at a phone's width and a desktop's, light and dark."""
import argparse
import itertools
import subprocess
import sys
import tempfile
from pathlib import Path

from browser import Browser

HERE = Path(__file__).resolve().parent
sys.path.append(str(HERE.parent))
from boards import CORES, board  # noqa: E402

SCREENS = {"phone": (360, 1400), "desktop": (1280, 1400)}
RELEASED = (HERE.parents[1] / "samples" / "results-v1.json").read_text()
THREE = [board("Raspberry Pi 3 Model B Plus Rev 1.3", "a53", warnings=["It reached 82 C."]),
         board("Raspberry Pi 4", "a72"),
         board("Jetson Orin", "a78", "ns", builtin={"x25519": "karatsuba-comba"})]

# The results of each page, and the screens on which its boards must fit side by side.
PAGES = {
    "one": (THREE[1:2], SCREENS),
    "three": (THREE, SCREENS),
    "awkward": ([board("W" * 120, "a76", warnings=["x" * 300]), RELEASED], SCREENS),
    "five": ([board(f"Board {model}", model) for model in CORES], ["desktop"]),
    "many": ([RELEASED] * 20, []),
}

# What is planted in the page "three", and what must then be found on a dark phone.
PLANTED = [
    ("</style>", "h1 { width: 30rem }</style>", "it scrolls sideways when folded"),
    ("overflow-x: auto", "", "it scrolls sideways when open"),
    ("<details", "<details open", "the details are not folded"),
    ("prefers-color-scheme: dark", "width: 0", "it is not dark"),
    ("</style>", ".tag { color: #444 }</style>", "some text is too faint"),
    ("--boards: 3", "--boards: 2", "the boards are not side by side"),
    ("</style>", ".time { font-size: 3rem }</style>", "a cell overflows"),
]


def make_page(command, folder, name):
    files = [folder / f"{name}-{i}.json" for i in range(len(PAGES[name][0]))]
    for file, text in zip(files, PAGES[name][0]):
        file.write_text(text)
    page = folder / f"{name}.html"
    page.write_bytes(subprocess.check_output([command, "report", *files, "--html", "-"]))
    return page


def faults(browser, screen, scheme, side_by_side):
    browser.show_as(*SCREENS[screen], scheme)
    script = (HERE / "faults.js").read_text()
    return browser.evaluate(f"{script}; faults('{scheme}', {int(side_by_side)})")


def check(browser, command, folder, screenshots):
    for name, (_, fitting) in PAGES.items():
        browser.open(make_page(command, folder, name))
        for screen, scheme in itertools.product(SCREENS, ("light", "dark")):
            for fault in faults(browser, screen, scheme, screen in fitting):
                yield f"{name}, on a {scheme} {screen}: {fault}"
            if screenshots:
                browser.screenshot(screenshots / f"{name}-{screen}-{scheme}.png")

    planted = folder / "planted.html"
    for old, new, fault in PLANTED:
        planted.write_text((folder / "three.html").read_text().replace(old, new, 1))
        browser.open(planted)
        if fault not in faults(browser, "phone", "dark", True):
            yield f"a planted fault is missed: {fault}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", help="the limb64 command")
    parser.add_argument("--screenshots", type=Path, metavar="DIR", help="a folder to keep them in")
    args = parser.parse_args()
    if args.screenshots:
        args.screenshots.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        browser = Browser(Path(folder, "profile"))
        try:
            found = list(check(browser, args.command, Path(folder), args.screenshots))
        finally:
            browser.close()
    print("\n".join(found) or f"{len(PAGES)} pages pass, and {len(PLANTED)} planted faults fail.")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
