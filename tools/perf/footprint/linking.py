#!/usr/bin/env python3
"""Checks that a program which names one parameter set takes no other from the default archive,
and that the Mbed TLS hooks stay within their limits. It prints the code that each takes."""

import argparse
import configparser
import re
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from pathlib import Path

from footprint import HOOKS, ROOT, SCALAR_STRATEGIES, TOOLS, build, build_only, code_bytes, run

CLANG = "clang-14 --target=aarch64-linux-gnu"
COMPILERS = [f"{compiler} {language} {level}" for compiler, language, level in product(
    (TOOLS + "gcc", CLANG), ("-xc -std=c99", "-xc++ -std=c++11"), ("-O0", "-O2"))]

# The library of the small hooks.
SMALL_SWITCHES = "X25519 ECC ECC_P256 DH ECDSA MOD".split()
SMALL_OPTIONS = ["KUMMER_TABLE_KB=0", "ECC_TABLE_KB=0"]

START = """
#define LIMB64_ALLOW_INSECURE
#include <limb64/limb64.h>
#ifdef __cplusplus
extern "C" int entry(void *, void *, int);
#endif
"""
SETUP = """int entry(void *ctx, void *unused, int id)
{
    (void)unused, (void)id;
    return limb64_%s_setup((limb64_%s_context *)ctx, %s);
}"""
IMAGE = """static const limb64_image_policy policy = {%s, 0, 0, 0, 0, 0, 0, 0, 0, 0, %s, 0, 0};
int entry(void *ctx, void *header, int unused)
{
    (void)unused;
    return limb64_image_verify_starts((limb64_image_verify_context *)ctx,
                                      (limb64_image_header *)header, &policy);
}"""


@dataclass
class Linker:
    archive_folder: Path
    headers: Path
    image: Path

    def link(self, source: str, compiler: str) -> set[str]:
        """The symbols of the image."""
        program = self.image.with_suffix(".o")
        run(*compiler.split(), "-Wall", "-Wextra", "-Werror", "-pedantic-errors", "-I.",
            f"-I{self.headers}", f"-I{self.archive_folder}/include", "-c", "-", "-o", program,
            text=START + source + "\n")
        run(TOOLS + "ld", "--gc-sections", "--unresolved-symbols=ignore-all", "-e", "entry",
            "-o", self.image, program, self.archive_folder / "liblimb64.a")
        return set(run(TOOLS + "nm", "-j", self.image).split())


def sets_of(headers: Path, module: str) -> dict[str, str]:
    """Each identifier of a module, with the symbol through which all of its code is reached."""
    names = re.findall(rf"^#define LIMB64_{module.upper()}_(\w+) 0x",
                       (headers / f"limb64/{module}.h").read_text(), re.M)
    symbol = {"kem": "limb64_{}", "mldsa": "limb64_mldsa{}"}.get(module, f"limb64_{{}}_{module}")
    return {f"LIMB64_{module.upper()}_{name}": symbol.format(name.lower()) for name in names}


def cases(headers: Path, quick: bool) -> Iterator[tuple[str, str, set[str], list[str]]]:
    """A title, a program, the sets that it must link, and its compilers."""
    for module in "dh", "qdsa", "ecdsa", "eddsa", "mldsa", "kem":
        sets = sets_of(headers, module)
        for i, (name, symbol) in enumerate(sets.items()):
            compilers = COMPILERS[:1] if quick and i > 0 else COMPILERS
            yield name, SETUP % (module, module, name), {symbol}, compilers
        yield f"any {module}", SETUP % (module, module, "id"), set(sets.values()), COMPILERS[:1]

    optimising = [compiler for compiler in COMPILERS if "-O0" not in compiler]
    images = {**sets_of(headers, "qdsa"), "LIMB64_BLS_MIN_PK_POP": "limb64_bls_setup",
              **sets_of(headers, "ecdsa"), **sets_of(headers, "eddsa"), **sets_of(headers, "mldsa")}
    for i, (name, symbol) in enumerate(images.items()):
        compilers = optimising[:1] if quick and i > 0 else optimising
        yield f"image, {name}", IMAGE % (name, 0), {symbol}, compilers
    pair = "LIMB64_ECDSA_P256", "LIMB64_MLDSA_65"
    yield "image, two keys", IMAGE % pair, {images[name] for name in pair}, optimising


def faults(linker: Linker, quick: bool) -> Iterator[str]:
    everything = list(cases(linker.headers, quick))
    known = {symbol for _, _, symbols, _ in everything for symbol in symbols}
    for title, source, expected, compilers in everything:
        for compiler in reversed(compilers):
            if (found := linker.link(source, compiler) & known) != expected:
                yield f"{title} links {', '.join(sorted(found))} with {compiler}"
                break
        print(f"{title:36}{code_bytes(linker.image):8}")


def hooks_size(archive_folder: Path, image: Path, source: str, *flags: str) -> int:
    """The code of a route and of what it takes from limb64, for Debian's configuration of Mbed TLS,
    which has every family."""
    cache = run("bash", "-c", '. scripts/debian.sh && echo "$cache"').strip()
    glue = image.with_suffix(".o")
    run(TOOLS + "gcc", "-O2", "-Isdk/include", f"-I{archive_folder}/include",
        f"-I{cache}/arm64/usr/include", *flags, "-c", f"sdk/mbedtls/{source}", "-o", glue)
    hooks = re.findall(r"__wrap_\w+", run(TOOLS + "nm", glue))
    run(TOOLS + "ld", "--gc-sections", "--unresolved-symbols=ignore-all", "-e", hooks[0],
        *(f"--require-defined={hook}" for hook in hooks),
        *(f"--defsym={hook.replace('wrap', 'real')}=0" for hook in hooks),
        "-o", image, glue, archive_folder / "liblimb64.a")
    return code_bytes(image)


def hooks_faults(builds: Path, image: Path, limits: configparser.SectionProxy) -> Iterator[str]:
    small = builds / "footprint" / "small-hooks"
    for strategy in SCALAR_STRATEGIES:
        build_only(small / strategy, strategy, SMALL_SWITCHES, SMALL_OPTIONS)
    sizes = {
        "x25519_hooks": hooks_size(builds / "aarch64", image, "limb64_wrap.c"),
        "all_hooks": hooks_size(builds / "aarch64", image, "limb64_wrap_all.c"),
        "small_hooks": max(hooks_size(small / strategy, image, "limb64_wrap_all.c",
                                      "-DLIMB64_MBEDTLS_NO_POWERS")
                           for strategy in SCALAR_STRATEGIES),
    }
    for name, size in sizes.items():
        print(f"{name:36}{size:8} of {limits[name]}")
        if size > int(limits[name]):
            yield f"the {name} take {size} bytes, over the limit of {limits[name]}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--limits", type=Path, default=Path(__file__).with_name("limits.ini"))
    parser.add_argument("--headers", type=Path, default=ROOT / "sdk/include")
    parser.add_argument("--builds", type=Path, help="keep the build in this folder")
    parser.add_argument("--quick", action="store_true",
                        help="try every compiler only on the first set of each module")
    arguments = parser.parse_args()

    limits = configparser.ConfigParser()
    limits.read(arguments.limits)
    if not all(limits.has_option("library", name) for name in HOOKS):
        sys.exit(f"linking: {arguments.limits} is missing, or lacks a limit for the hooks")
    with tempfile.TemporaryDirectory() as scratch:
        folder = (arguments.builds or Path(scratch)).resolve() / "aarch64"
        build(folder, "aarch64", "limb64")
        linker = Linker(folder, arguments.headers.resolve(), Path(scratch, "image"))
        found = [*faults(linker, arguments.quick),
                 *hooks_faults(folder.parent, linker.image, limits["library"])]
    if found:
        sys.exit("\n".join(found))


if __name__ == "__main__":
    main()
