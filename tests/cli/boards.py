"""Made-up results with every workload, for the report's tests. No board has given them."""
import csv
import json
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CORES = {"a53": ("Cortex-A53", "0x410fd034", 1400), "a72": ("Cortex-A72", "0x410fd083", 1500),
         "a76": ("Cortex-A76", "0x414fd0b1", 2400), "a78": ("Cortex-A78AE", "0x410fd421", 2000),
         "m1": ("Apple M1", "0x610f0230", 3200)}
TLS_FIELDS = ("x25519", "p256", "p384", "modular")


def board(label, model, unit="cycles", warnings=(), builtin=None):
    """JSON with the figures of the model's record. `builtin` replaces some fields' choices."""
    name, midr, megahertz = CORES[model]
    scale = 1 if unit == "cycles" else 1000 / megahertz

    def cost(cycles):
        median = cycles * scale
        return {"median": median, "q1": 0.99 * median, "q3": 1.02 * median, "samples": 21}

    rows = {}
    record = (ROOT / "tools" / "perf" / "model" / "recorded.csv").read_text().splitlines()[1:]
    for line in (line for line in csv.DictReader(record) if line[model]):
        field, cycles = line["workload"].split("/")[0], float(line[model])
        row = rows.setdefault(line["workload"], {
            "workload": line["workload"], "field": field, "strategies": [],
            "whole": int(line["instructions"]) > 40000})
        row["strategies"].append({"strategy": line["strategy"], **cost(cycles)})
        if model in line["chosen_on"].split():
            row["builtin"] = (builtin or {}).get(field, line["strategy"])
            if field in TLS_FIELDS:
                row["mbedtls"] = cost(cycles * (20 - 5 * TLS_FIELDS.index(field)))

    run = json.loads((ROOT / "tests" / "samples" / "results-v1.json").read_text())
    run.update(board=label, emulator=None)
    run["cores"][0].update(
        core=name, midr=midr, unit=unit, megahertz=megahertz if unit == "cycles" else None,
        mbedtls_version="2.28.3", workloads=list(rows.values()),
        warnings=[{"code": "throttled", "message": text} for text in warnings])
    return json.dumps(run)
