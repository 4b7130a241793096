"""Builds the workloads for AArch64 and finds their cost on armcost's model cores."""

import shutil
import subprocess
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
ARMCOST = ROOT / "tools" / "armcost" / "armcost"
RUNNER = "limb64-model-runner"
CORES = {"a53": "Cortex-A53", "a72": "Cortex-A57 and A72", "a76": "Cortex-A76",
         "a78": "Cortex-A78", "m1": "Apple M1"}


class ModelError(Exception):
    """A failure whose message is all that the user needs."""


@dataclass(frozen=True)
class Workload:
    name: str
    field: str
    scheme: str | None
    quick: bool
    operations: dict[str, int]  # per run, by strategy
    builtin: dict[str, str]  # by core
    available: dict[str, list[str]]  # by core: only the M1 has the SHA-3 instructions

    def strategies_on(self, core: str) -> list[str]:
        return [strategy for strategy in self.operations if strategy in self.available[core]]


@dataclass(frozen=True)
class Cost:
    """Of one operation, but for the stack, which is that of a call."""

    cycles: float
    instructions: float
    stack: int


@dataclass(frozen=True)
class Row:
    core: str
    workload: str
    builtin: str
    costs: dict[str, Cost]  # by strategy

    def ranking(self) -> list[str]:
        return sorted(self.costs, key=lambda strategy: self.costs[strategy].cycles)


def run(*command: str | Path, stdin: bytes = b"") -> bytes:
    done = subprocess.run(command, input=stdin, capture_output=True, check=False)
    if done.returncode != 0:
        output = (done.stdout + done.stderr).decode(errors="replace").strip()
        raise ModelError(f"{' '.join(map(str, command))} failed:\n{output}")
    return done.stdout


def require(*programs: str) -> None:
    for program in programs:
        if not shutil.which(program):
            raise ModelError(f"{program} is not installed. On Debian, scripts/setup installs it.")


def build(folder: Path, jobs: int, program: str = RUNNER) -> Path:
    """Returns the program, as the default build for any Arm Linux has it."""
    require("cmake")
    toolchain = ROOT / "boards" / "aarch64-linux.cmake"
    fresh = not (folder / "CMakeCache.txt").exists()
    options = [f"-DCMAKE_TOOLCHAIN_FILE={toolchain}", "-DBUILD_TESTING=OFF"] if fresh else []
    run("cmake", "-S", ROOT, "-B", folder, *options)
    run("cmake", "--build", folder, "--target", program, "--parallel", str(jobs))
    return folder / "bin" / program


def list_workloads(runner: Path, cores: Sequence[str]) -> tuple[str, list[Workload]]:
    """Returns the library's version too. Each core is asked for its own strategies."""
    require("qemu-aarch64", "cc")
    version = ""
    found: dict[str, Workload] = {}
    for core in cores:
        version, *lines = run(ARMCOST, "--core", core, runner, "list").decode().splitlines()
        for line in lines:
            name, field, scheme, length, builtin, *strategies = line.split()
            operations = {s: int(n) for s, n in (word.split("=") for word in strategies)}
            new = Workload(name, field, None if scheme == "-" else scheme, length == "quick",
                           {}, {}, {})
            workload = found.setdefault(name, new)
            workload.operations.update(operations)
            workload.builtin[core] = builtin
            workload.available[core] = list(operations)
    return version, list(found.values())


def only_strategies(workload: Workload, strategies: Sequence[str]) -> Workload:
    kept = {s: n for s, n in workload.operations.items() if s in strategies}
    return replace(workload, operations=kept)


def run_count(workload: Workload) -> int:
    """Enough runs that the model's cold instruction cache hardly shows."""
    if workload.name.endswith(("/sha256-1000", "/sha512-1000")):
        return 20
    if workload.scheme:
        return 1
    if workload.name.endswith(("/ladder", "/fixed-base")):
        return 4
    return 10 if workload.name.endswith("-inv") else 200


def check_agreement(name: str, results: dict[str, str]) -> None:
    """A wrong answer's cost means nothing."""
    first = next(iter(results))
    for source, result in results.items():
        if result != results[first]:
            raise ModelError(f"{name}: the result of {source} differs from that of {first}")


@cache
def prepare(runner: Path, workload: str, strategy: str) -> bytes:
    """A workload's inputs, which are the same on every core."""
    return run("qemu-aarch64", "-cpu", "max,sve=off,sme=off,pauth=off", runner, "prepare",
               workload, strategy)


def measure(runner: Path, workloads: Sequence[Workload], cores: Sequence[str], jobs: int,
            progress: Callable[[int, int], None]) -> list[Row]:
    def cost(workload: Workload, strategy: str, core: str) -> tuple[Cost, str]:
        output = run(ARMCOST, "--core", core, runner, "measure", workload.name,
                     str(run_count(workload)), stdin=states[workload.name, strategy].result())
        _, _, *columns, result = output.decode().split()
        figures = dict(zip(columns[::2], columns[1::2]))
        count = workload.operations[strategy]
        return Cost(int(figures["cycles"]) / count, int(figures["insns"]) / count,
                    int(figures["stack"])), result

    # The pool starts its tasks in order, so none waits for a state that has no thread.
    pool = ThreadPoolExecutor(jobs)
    try:
        pairs = [(w, s) for w in workloads for s in w.operations]
        states = {(w.name, s): pool.submit(prepare, runner, w.name, s) for w, s in pairs}
        tasks = {(w.name, s, c): pool.submit(cost, w, s, c) for w, s in pairs for c in cores
                 if s in w.available[c]}
        for done, task in enumerate(tasks.values(), 1):
            task.result()
            progress(done, len(tasks))
    finally:
        pool.shutdown(cancel_futures=True)

    for w in workloads:
        check_agreement(w.name, {f"{s} on {c}": tasks[w.name, s, c].result()[1]
                                 for c in cores for s in w.strategies_on(c)})
    return [Row(c, w.name, w.builtin[c],
                {s: tasks[w.name, s, c].result()[0] for s in w.strategies_on(c)})
            for c in cores for w in workloads if w.strategies_on(c)]


def with_totals(rows: Sequence[Row], every_workload: Sequence[Workload]) -> list[Row]:
    """After the last operation of a scheme and field, adds their total, if all were measured."""
    groups: dict[str, list[str]] = {}
    for workload in every_workload:
        if workload.scheme:
            groups.setdefault(f"{workload.field}/{workload.scheme}-total", []).append(workload.name)

    costs = {(row.core, row.workload): row.costs for row in rows}
    result = []
    for row in rows:
        result.append(row)
        for total, names in groups.items():
            if row.workload == names[-1] and all((row.core, name) in costs for name in names):
                parts = [costs[row.core, name] for name in names]
                result.append(replace(row, workload=total, costs={
                    s: Cost(sum(part[s].cycles for part in parts),
                            sum(part[s].instructions for part in parts),
                            max(part[s].stack for part in parts)) for s in row.costs}))
    return result
