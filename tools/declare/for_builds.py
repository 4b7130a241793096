"""What CMake, Make, CI and the manual take from the declarations."""

import for_c
from declarations import Library, Section
from text import HASH_BANNER, NOTICE, in_cmake, in_words, wrap


def matches(library: Library, section: Section, key: str, sources: list[str]) -> list[str]:
    found = []
    for pattern in section.words(key):
        paths = {path.relative_to(library.root).as_posix() for path in library.root.glob(pattern)}
        if not paths & set(sources):
            raise section.mistake(f"{key}: no source of the library matches {pattern}")
        found += sorted(paths & set(sources))
    return found


def all_sources(library: Library) -> list[str]:
    """The .c and .S files in and below the listed folders."""
    found = {path.relative_to(library.root).as_posix() for folder in library.folders
             for path in (library.root / folder).rglob("*.[cS]")}
    return sorted(found | set(for_c.instances(library)))


def cmake_sources(library: Library) -> str:
    sources = all_sources(library)
    users: dict[str, list[str]] = {path: [] for path in sources}
    small = []
    for section in library.of_kind("scheme", "set", "part", "field", "code"):
        small += matches(library, section, "verifier_sources", sources)
        for path in matches(library, section, "sources", sources):
            users[path].append(in_cmake(library.condition(section)))
    for field in library.fields:
        users |= {path: [in_cmake(library.condition(field))] for path in for_c.instances_of(field)}

    groups: dict[str, list[str]] = {}
    for path, conditions in users.items():
        tests = [" OR ".join(dict.fromkeys(conditions))] if conditions and all(conditions) else []
        if path.startswith("asm/"):
            tests = [f"({test})" if " " in test else test for test in tests]
            tests.append(f'LIMB64_ARCH STREQUAL "{path.split("/")[1]}"')
        groups.setdefault(" AND ".join(tests), []).append(path)

    def lines(paths: list[str], indent: str) -> str:
        return "".join(f"{indent}{path}\n" for path in paths)

    text = f"""\
# The library's sources, from the top of the tree. Any of them can be compiled in any configuration.
# Those that would be empty are skipped, only to save time.
set(LIMB64_SOURCES\n{lines(groups.pop(""), "  ")})
"""
    for test, paths in sorted(groups.items()):
        text += f"{wrap(f'if({test})')}  list(APPEND LIMB64_SOURCES\n{lines(paths, '    ')}"
        text += "  )\nendif()\n"
    return text + f"""list(SORT LIMB64_SOURCES)

# Those that a verify-only build compiles for size.
set(LIMB64_VERIFIER_SOURCES\n{lines(sorted(set(small)), "  ")})
"""


def make_sources(library: Library) -> str:
    groups: dict[str, list[str]] = {}
    for path in all_sources(library):
        name = f"ASM_FILES_{path.split('/')[1]}" if path.startswith("asm/") else "C_FILES"
        groups.setdefault(name, []).append(path)
    return "# The library's sources, from the top of the tree, for limb64.mk.\n" + "".join(
        f"limb64_{name.lower()} :=\n" + "".join(f"limb64_{name.lower()} += {p}\n" for p in paths)
        for name, paths in groups.items())


def cmake_names(library: Library) -> str:
    def variable(name: str, values: list[str]) -> str:
        return wrap(f"set(LIMB64_{name} {' '.join(values)})")

    text = "# Names alone. A project that configures limb64 may include this file first.\n"
    text += variable("VERSION", [library.version])
    text += variable("SWITCHES", [s.switch for s in library.switches])
    text += variable("FIELDS", [field.macro for field in library.fields])
    text += variable("STRATEGIES", [s.name for s in library.strategies])
    text += "\n# The strategies that each kind of target adds.\n"
    for target in dict.fromkeys(s["target"] for s in library.strategies):
        text += variable(f"STRATEGIES_FOR_{target}",
                         [s.name for s in library.strategies if s["target"] == target])
    text += "\n# The switches that a verifier needs, by the identifier of its key's scheme.\n"
    signing = [s.name for s in library.schemes if "IMAGE" in s.words("serves")]
    for key in library.key_schemes():
        if key.scheme in signing:
            wanted = [switch for switch, in library.condition(key)]
            text += variable(f"SWITCHES_FOR_{key['id']}", library.least_build(wanted))
    return text


def about(section: Section) -> str:
    return section.keys.get("about", f"the parameter set {section.name}")


def cmake_switches(library: Library) -> str:
    text = "# The schemes' options. It calls the helpers of cmake/options.cmake.\n"
    for s in library.switches:
        default = "ON" if s.flag("firmware", True) else "${hosted}"
        needs = f". Needs {in_words(library.needs(s), '')}" if library.needs(s) else ""
        text += f'option(LIMB64_WITH_{s.switch} "Build {about(s)}{needs}" {default})\n'
    for n in library.of_kind("number"):
        text += f'limb64_number_option(LIMB64_{n.macro} "{n["about"]}" {n["default"]})\n'
    text += "\n"
    for scheme in library.schemes:
        if sets := library.sets(scheme):
            text += wrap(f"limb64_require_a_set({scheme.name} {' '.join(sets)})")
    text += ("\n# A switch goes off if what it needs is off, and that may take others with it.\n"
             "set(limb64_changed ON)\nwhile(limb64_changed)\n  set(limb64_changed OFF)\n")
    for s in library.switches:
        if needs := in_cmake(library.needs(s)):
            text += f"  limb64_off_unless(LIMB64_WITH_{s.switch} {needs})\n"
    text += "endwhile()\n\n"
    for field in library.fields:
        text += wrap(f"limb64_set_if(LIMB64_FIELD_ON_{field.macro} "
                     f"{in_cmake(library.condition(field))})")
    return text + wrap("limb64_set_if(LIMB64_VERIFY_ONLY "
                       f"NOT ({in_cmake([library.beyond_verifier()])}))")


def shell(library: Library) -> str:
    def array(name: str, values: list[str]) -> str:
        return wrap(f"{name}=({' '.join(values)})")

    sets = library.of_kind("set")
    text = "# shellcheck shell=bash disable=SC2034\n"
    text += "# The switches, without LIMB64_WITH_. Only --full takes the slow sets everywhere.\n"
    text += array("all_switches", [s.switch for s in library.switches])
    text += array("all_schemes", [s.switch for s in library.schemes])
    text += array("all_sets", [s.switch for s in sets])
    text += array("slow_sets", [s.switch for s in sets if not s.flag("quick", True)])
    text += "\n# The least build with that scheme, its parts too, or with that set.\n"
    text += "declare -gA least_build=(\n"
    for s in library.of_kind("scheme", "set"):
        parts = [part.switch for part in library.of_kind("part") if part.scheme == s.switch]
        text += f'    [{s.switch}]="{" ".join(library.least_build([s.switch, *parts]))}"\n'
    return text + ")\n"


def manual(library: Library) -> str:
    text = f"""\
<!-- {NOTICE} -->
# Switches

These CMake [options](building.md#options) say which schemes and parameter sets are built. A switch
goes off by itself if what it needs is off, and a scheme needs at least one of its sets. Without
CMake they are the macros of [your `config.h`](boards/firmware.md#without-cmake), where nothing goes
off by itself: the compiler names what is missing.

| Switch | Builds | Needs | Default |
|---|---|---|---|
"""
    for s in library.switches:
        needs = in_words([[f"`{switch}`" for switch in clause] for clause in library.needs(s)], "")
        default = "`ON`" if s.flag("firmware", True) else "`ON`; `OFF` for firmware"
        text += f"| `LIMB64_WITH_{s.switch}` | {about(s)} | {needs} | {default} |\n"
    text += "\n| Number | Meaning | Default |\n|---|---|---|\n"
    for n in library.of_kind("number"):
        text += f"| `LIMB64_{n.macro}` | {n['about']} | `{n['default']}` |\n"
    return text


def outputs(library: Library) -> dict[str, str]:
    return {
        "cmake/declared/names.cmake": HASH_BANNER + cmake_names(library),
        "cmake/declared/switches.cmake": HASH_BANNER + cmake_switches(library),
        "cmake/declared/sources.cmake": HASH_BANNER + cmake_sources(library),
        "sdk/packaging/sources.mk": HASH_BANNER + make_sources(library),
        ".ci/declared.sh": HASH_BANNER + shell(library),
        "docs/switches.md": manual(library),
    }
