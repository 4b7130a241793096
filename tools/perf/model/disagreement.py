"""Where a real core and the model's record disagree: on a figure, or on a winner."""

import statistics
from collections.abc import Mapping
from dataclasses import dataclass

import recorded
from measured import Core, Sample, added
from recorded import Record

TOLERANCE = 0.15
MIN_TO_FIT = 10  # a clock that is fitted to fewer figures would mostly agree with itself


@dataclass(frozen=True)
class Pair:
    """One workload under one strategy, in cycles."""

    workload: str
    strategy: str
    modelled: float
    measured: Sample

    def error(self) -> float:
        """The model's, as a share of the measurement. It is negative where the model is too low."""
        return self.modelled / self.measured.median - 1

    def disagrees(self) -> bool:
        return abs(self.error()) > TOLERANCE

    def may_be_noise(self) -> bool:
        excess = abs(self.modelled - self.measured.median) - TOLERANCE * self.measured.median
        return excess <= self.measured.doubt


@dataclass(frozen=True)
class Contest:
    """Of a workload or a field. No clock changes it."""

    name: str
    modelled: str  # the model's winner
    measured: str  # the same, unless another beats it by more than the noise
    saving: float  # of `measured` over `modelled`, on the board

    def disagrees(self) -> bool:
        return self.modelled != self.measured


def modelled_cycles(record: Record, model: str) -> dict[str, dict[str, float]]:
    """By workload, then by strategy."""
    cycles: dict[str, dict[str, float]] = {}
    for (workload, strategy), figures in record.items():
        if model in figures.cycles:
            cycles.setdefault(workload, {})[strategy] = figures.cycles[model]
    return cycles


def pairs(core: Core, record: Record, model: str, cycles_per_unit: float = 1) -> list[Pair]:
    return [Pair(workload, strategy, cycles,
                 Sample(sample.median * cycles_per_unit, sample.doubt * cycles_per_unit))
            for workload, strategies in modelled_cycles(record, model).items()
            for strategy, cycles in strategies.items()
            if (sample := core.workloads.get(workload, {}).get(strategy))]


def fitted_ghz(core: Core, record: Record, model: str) -> float | None:
    """The clock at which the model is right for the median figure. Wrong ones do not move it."""
    ratios = [pair.modelled / pair.measured.median for pair in pairs(core, record, model)]
    return statistics.median(ratios) if len(ratios) >= MIN_TO_FIT else None


def contest(name: str, modelled: Mapping[str, float],
            measured: Mapping[str, Sample]) -> Contest | None:
    """The board's winner may be a strategy that the record lacks."""
    shared = [strategy for strategy in modelled if strategy in measured]
    if len(shared) < 2:
        return None
    least = min(modelled[strategy] for strategy in shared)
    expected = min((s for s in shared if modelled[s] == least), key=lambda s: measured[s].median)
    found = min((s for s in measured if s == expected or measured[s].beats(measured[expected])),
                key=lambda s: measured[s].median)
    return Contest(name, expected, found, 1 - measured[found].median / measured[expected].median)


def workload_contests(core: Core, record: Record, model: str) -> list[Contest]:
    return [found for workload, cycles in modelled_cycles(record, model).items()
            if (found := contest(workload, cycles, core.workloads.get(workload, {})))]


def field_contests(core: Core, record: Record, model: str) -> list[Contest]:
    """By the sum of the operations that decide the built-in choice, as far as the board has any."""
    cycles = modelled_cycles(record, model)
    fields: dict[str, list[str]] = {}
    for workload in cycles:
        if recorded.decides(workload) and workload in core.workloads:
            fields.setdefault(workload.partition("/")[0], []).append(workload)

    contests = []
    for name, workloads in fields.items():
        modelled = {s: sum(cycles[w][s] for w in workloads) for s in cycles[workloads[0]]
                    if all(s in cycles[w] for w in workloads)}
        measured = {s: added(core.workloads[w][s] for w in workloads)
                    for s in core.workloads[workloads[0]]
                    if all(s in core.workloads[w] for w in workloads)}
        contests.append(contest(name, modelled, measured))
    return [found for found in contests if found]
