"""The command that prints the modelled table. It needs the AArch64 Linux build."""

import json
import os
import shutil
import subprocess
import sys
import unittest
from pathlib import Path

MODEL = Path(__file__).resolve().parents[2] / "tools" / "perf" / "model"
SAMPLE = Path(__file__).resolve().parents[1] / "samples" / "model-v1.json"
RUNNER = Path(os.environ.get("LIMB64_BUILD", "")) / "bin" / "limb64-model-runner"

sys.dont_write_bytecode = True
sys.path.insert(0, str(MODEL))
import costs  # noqa: E402
import tables  # noqa: E402


def model(*arguments):
    return subprocess.run([sys.executable, "-B", MODEL / "model.py", "--runner", RUNNER,
                           *arguments], capture_output=True, text=True, check=False)


def row(workload, **cycles):
    return costs.Row("a53", workload, "slow",
                     {name: costs.Cost(n, 2 * n, 3 * n) for name, n in cycles.items()})


def shape(value):
    """The keys and types of a JSON value."""
    if isinstance(value, dict):
        return {key: shape(next(iter(item.values())) if key == "strategies" else item)
                for key, item in value.items()}
    return shape(value[0]) if isinstance(value, list) else type(value)


class Arithmetic(unittest.TestCase):
    every = [costs.Workload(f"f/kem-{step}", "f", "kem", True, {}, {}, {}) for step in "ab"]

    def test_a_total_adds_cycles_and_takes_the_deepest_stack(self):
        rows = costs.with_totals([row("f/kem-a", slow=10), row("f/kem-b", slow=5)], self.every)
        self.assertEqual([r.workload for r in rows], ["f/kem-a", "f/kem-b", "f/kem-total"])
        self.assertEqual(rows[-1].costs, {"slow": costs.Cost(15, 30, 30)})

    def test_there_is_no_total_of_a_part(self):
        self.assertEqual(len(costs.with_totals([row("f/kem-b", slow=5)], self.every)), 1)

    def test_the_winner_and_the_builtin_choice_are_marked(self):
        text = tables.as_markdown([row("f/mul", slow=1500, fast=1000)], "cycles")
        self.assertIn("modelled", text.splitlines()[0])
        self.assertIn("| f/mul    | 1,500 | 1,000 | fast   |  50% | slow     |", text)

    def test_a_planted_disagreement_is_caught(self):
        costs.check_agreement("f/mul", {"one": "00", "two": "00"})
        with self.assertRaisesRegex(costs.ModelError, "two differs"):
            costs.check_agreement("f/mul", {"one": "00", "two": "01"})


@unittest.skipUnless(RUNNER.exists(), "not an AArch64 Linux build")
@unittest.skipUnless(shutil.which("qemu-aarch64"), "the model runs in QEMU, even on an Arm host")
class Command(unittest.TestCase):
    def setUp(self):
        workloads = costs.list_workloads(RUNNER, ["a53"])[1]
        if not workloads:
            self.skipTest("no field is built")
        self.first = workloads[0]

    def test_json_has_every_strategy_and_the_samples_keys(self):
        done = model("--json", "--core", "a53,m1", "--workload", self.first.name)
        self.assertEqual(done.returncode, 0, done.stderr)
        report = json.loads(done.stdout)
        self.assertEqual(shape(report), shape(json.loads(SAMPLE.read_text())))
        a53, m1 = report["results"]
        self.assertEqual((a53["core"], m1["core"]), ("a53", "m1"))
        self.assertEqual(list(a53["strategies"]), list(self.first.operations))
        for strategy, cost in a53["strategies"].items():
            # The model A53 issues two instructions a cycle at most; the M1 runs the same ones.
            self.assertGreaterEqual(cost["cycles"], cost["instructions"] / 2)
            self.assertEqual(m1["strategies"][strategy]["instructions"], cost["instructions"])
            self.assertLess(m1["strategies"][strategy]["cycles"], cost["cycles"])

    def test_a_strategy_of_one_core_is_shown_for_that_core(self):
        listed = {w.name: w for w in costs.list_workloads(RUNNER, ["m1"])[1]}
        if "keccak/permute" not in listed or "sha3" not in listed["keccak/permute"].operations:
            self.skipTest("sha3 is not built")
        done = model("--json", "--core", "a53,m1", "--workload", "keccak/permute",
                     "--strategy", "sha3")
        self.assertEqual(done.returncode, 0, done.stderr)
        results = json.loads(done.stdout)["results"]
        self.assertEqual([(r["core"], list(r["strategies"])) for r in results], [("m1", ["sha3"])])

    def test_a_bad_filter_is_named(self):
        for flag in "--core", "--field", "--strategy", "--workload":
            done = model(flag, "nonesuch")
            self.assertEqual((done.returncode, done.stdout), (1, ""))
            self.assertIn("'nonesuch'", done.stderr)


if __name__ == "__main__":
    unittest.main()
