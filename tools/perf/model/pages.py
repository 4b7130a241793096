"""The manual's tables of modelled cycles, made from the record."""

import configparser
import re
from collections.abc import Callable, Sequence

import eta_slices
import recorded
from costs import CORES
from recorded import Record, total

HEADINGS = ("A53", "A57, A72", "A76", "A78", "M1")
UNDECIDED_BELOW = 0.15
SIKE_FIELDS = ("p434", "p503", "p610", "p751")
SCANNING, KARATSUBA = "operand-scanning", "karatsuba-comba"
PI_CORES = ("a53", "a72")
HANDSHAKES = {"a": "TLS 1.3, X25519, P-256 certificates under P-384 authorities",
              "c": "TLS 1.3, P-256 throughout",
              "b": "TLS 1.2, P-256 key exchange, RSA-2048 certificates"}


def table(labels: Sequence[str], rows: Sequence[Sequence[str]], align: str = "--:",
          headings: Sequence[str] = HEADINGS) -> str:
    lines = [f"| {' | '.join(row)} |" for row in [[*labels, *headings], *rows]]
    lines.insert(1, "|" + "---|" * len(labels) + f"{align}|" * len(headings))
    return "\n".join(lines)


def thousands(cycles: float) -> str:
    return f"{cycles / 1000:,.{int(cycles < 200000)}f}"


def against(cycles: float, peer: int) -> str:
    return f"{thousands(cycles)} ({cycles / peer:.2f})"


def peers(record: Record) -> str:
    return table(["Operation", "Peer"], [
        [c.title, c.peer,
         *(against(total(record, c.workloads, core), c.peer_cycles[core]) for core in CORES)]
        for c in recorded.comparisons()])


def scalar(record: Record) -> str:
    def cell(c: recorded.Comparison, core: str) -> str:
        cycles = min(total(record, c.workloads, core, s) for s in (SCANNING, KARATSUBA))
        return against(cycles, c.peer_cycles[core])

    return table(["Operation"], [[c.title, *(cell(c, core) for core in CORES)]
                                 for c in recorded.comparisons() if c.scalar])


def winners(record: Record) -> str:
    def cell(ranking: list[tuple[float, str]]) -> str:
        (best, winner), (next_best, runner_up) = ranking[:2]
        lead = next_best / best - 1
        if lead < UNDECIDED_BELOW:
            return f"`{winner}` by {lead:.0%} over `{runner_up}` (*undecided*)"
        return f"`{winner}` by {lead:.0%}"

    by_core = [recorded.rankings(record, core) for core in CORES]
    return table(["Field"], [[name, *(cell(rankings[name]) for rankings in by_core)]
                             for name in by_core[0]], "---")


def scanning_lead(record: Record, pattern: str, core: str) -> str:
    scanning, karatsuba = (total(record, recorded.expand(pattern), core, strategy)
                           for strategy in (SCANNING, KARATSUBA))
    percent = round(100 * (karatsuba - scanning) / max(scanning, karatsuba))
    return f"{percent:+}".replace("-", "−") if percent else "0"


def contest(record: Record) -> str:
    parts = [("multiplication", "mul", "+10 to +43"), ("reduction", "redc", "+7 to +25"),
             ("KEM", "insecure-sike-*", "+8 to +28")]
    return table(["", "The paper, M1"], [
        [title, published,
         *(", ".join(scanning_lead(record, f"{name}/{operation}", core) for name in SIKE_FIELDS)
           for core in CORES)]
        for title, operation, published in parts], "---")


def long_contest(record: Record) -> str:
    return table(["Bits"], [
        [f"{bits:,}",
         *(" / ".join(scanning_lead(record, f"modular/{operation}-{bits}", core)
                      for operation in ("mul", "sqr")) for core in CORES)]
        for bits in (1024, 2048, 3072, 4096)])


def kernels(record: Record) -> str:
    return table(["Field", "Strategy"], [
        [name, f"`{strategy}`",
         *(" / ".join(f"{total(record, [f'{name}/{operation}'], core, strategy):,.0f}"
                      for operation in ("mul", "redc", "fp2-mul")) for core in CORES)]
        for name in ("p434", "p751") for strategy in (SCANNING, KARATSUBA, "neon")])


def handshakes(record: Record) -> str:
    def row(name: str, core: str) -> list[str]:
        plain, wrap = (total(record, [f"handshake/{name}"], core, r) for r in ("plain", "wrap"))
        return [HANDSHAKES[name] if core == "a53" else "", f"Cortex-{core.upper()}",
                f"{plain / 1e6:.1f}", f"{wrap / 1e6:.2f}", f"{plain / wrap:.1f}"]

    return table(["Handshake", "Core"], [row(h, core) for h in HANDSHAKES for core in PI_CORES],
                 headings=["Plain", "With limb64", "Times as fast"])


def hybrid(record: Record) -> str:
    def row(core: str) -> list[str]:
        wrap, both = (total(record, ["handshake/a"], core, r) for r in ("wrap", "hybrid"))
        return [f"Cortex-{core.upper()}", *(f"{n / 1e6:.2f}" for n in (wrap, both, both - wrap))]

    return table(["Core"], list(map(row, PI_CORES)),
                 headings=["With X25519", "With X25519MLKEM768", "Added"])


def boot(record: Record) -> str:
    times = {f"{title}, {core.upper()}": (f"boot/{name}", core)
             for name, title in (("header", "Header"), ("mib", "MiB"))
             for core in (*PI_CORES, "a76")}
    return table(["Keys"], [
        [" and ".join(f"`{scheme}`" for scheme in stage.split("+")),
         *(f"{max(record[name, stage].cycles.values()):,.0f}"
           for name in ("boot/code", "boot/stack")),
         *(f"{total(record, [name], core, stage) / 1e3:,.0f}" for name, core in times.values())]
        for stage in recorded.strategies(record, "boot/code")],
        headings=["Stage, bytes", "Stack, bytes", *times])


def slices(record: Record) -> str:
    def row(name: str, strategy: str, core: str) -> list[str]:
        serial, alone, *shared = (total(record, [f"slices/{name}-{part}"], core, strategy)
                                  for part in ("serial", 1, 2, 4, 8))
        return ["F_" + name[1:].replace("_", "^"), CORES[core], f"`{strategy}`",
                f"{serial / 1e6:.2f}", f"{alone / 1e6:.2f}",
                *(f"{cycles / 1e6:.2f} ({alone / cycles:.2f})" for cycles in shared)]

    return table(["Field", "Core", "Strategy"],
                 [row(name, strategy, core) for name, core, strategy in eta_slices.ROWS],
                 headings=["Serial part", "1 core", "2 cores", "4 cores", "8 cores"])


TABLES: dict[str, Callable[[Record], str]] = {
    make.__name__: make for make in (peers, scalar, winners, contest, long_contest, kernels,
                                     handshakes, hybrid, boot, slices)}


def listed(record: Record, name: str) -> str:
    """A table of pages.ini."""
    ini = configparser.ConfigParser()
    ini.read_string((recorded.HERE / "pages.ini").read_text())
    unit = ini[name]["unit"]

    def figure(workload: str, core: str, strategy: str) -> str:
        cycles = total(record, [workload], core, strategy)
        if unit == "masked":
            return f"{total(record, [f'{workload}-masked'], core) / cycles:.2f}"
        return {"cycles": f"{cycles:,.0f}", "thousands": f"{cycles / 1e3:,.0f}",
                "millions": f"{cycles / 1e6:.2f}"}[unit]

    def row(line: str) -> list[str]:
        label, _, rest = line.partition(" = ")
        patterns, _, strategy = rest.partition(" under ")
        workloads = [w for pattern in patterns.split() for w in recorded.expand(pattern)]
        return [label, *(" / ".join(figure(w, core, strategy) for w in workloads
                                    if not strategy or core in record[w, strategy].cycles)
                         for core in CORES)]

    return table([ini[name]["heading"]], list(map(row, ini[name]["rows"].strip().splitlines())))


def with_tables(page: str, record: Record) -> str:
    """Rewrites the table that follows each line `<!-- recorded: NAME -->`."""
    def make(name: str) -> str:
        return TABLES[name](record) if name in TABLES else listed(record, name)

    return re.sub(r"^(<!-- recorded: (\w+) -->\n\n)(?:\|.*\n)+",
                  lambda found: f"{found[1]}{make(found[2])}\n", page, flags=re.M)
