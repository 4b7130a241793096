"""The command that sets a board's results beside the record. All figures here are made up."""

import csv
import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
MODEL = ROOT / "tools" / "perf" / "model"
SAMPLES = ROOT / "tests" / "samples"

sys.dont_write_bytecode = True
sys.path.insert(0, str(MODEL))
import recorded  # noqa: E402

CYCLES = {f"x25519/step-{i}": {"neon": 100 * i, "karatsuba-comba": 200 * i} for i in range(1, 7)}
CYCLES["x25519/dh-secret"] = {"neon": 100000, "karatsuba-comba": 104000}
RECORD = {(workload, strategy): recorded.Figures([], 1, {"a72": cycles, "m1": cycles / 4})
          for workload, row in CYCLES.items() for strategy, cycles in row.items()}


def results(cycles, ghz=None, core="Cortex-A72", spread=0, samples=9, **origin):
    def entry(strategy, figure):
        median = figure / (ghz or 1)
        return {"strategy": strategy, "median": median, "q1": median * (1 - spread),
                "q3": median * (1 + spread), "samples": samples}

    run = json.loads((SAMPLES / "results-v1.json").read_text())
    run.update({"board": "Made up", "emulator": None, **origin})
    run["cores"][0].update(core=core, unit="ns" if ghz else "cycles", warnings=[], workloads=[
        {"workload": workload, "strategies": [entry(*item) for item in row.items()]}
        for workload, row in cycles.items()])
    return json.dumps(run)


def changed(operation, **cycles):
    name = f"x25519/{operation}"
    return {**CYCLES, name: {**CYCLES[name], **cycles}}


def scaled(factor):
    return {w: {s: n * factor for s, n in row.items()} for w, row in CYCLES.items()}


class Board(unittest.TestCase):
    def board(self, content, *options, status, record=RECORD):
        """Gives all that was said, with single spaces."""
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "results").write_text(content, encoding="utf-8")
            Path(folder, "record").write_text(recorded.as_csv(record))
            done = subprocess.run([sys.executable, "-B", MODEL / "board.py", "results", "--record",
                                   "record", *options], cwd=folder, capture_output=True, text=True)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        self.assertNotIn("Traceback", done.stderr)
        return " ".join((done.stdout + done.stderr).split())

    def test_the_limit_is_15_percent_of_the_measurement_either_way(self):
        for cycles in 100 / 1.149, 100 / 0.851:
            self.assertIn("0 of 14 figures",
                          self.board(results(changed("step-1", neon=cycles)), status=0))
        for cycles, line in (86, "| 100 | 86 | +16% |"), (119, "| 100 | 119 | -16% |"):
            said = self.board(results(changed("step-1", neon=cycles)), status=3)
            self.assertIn("1 of 14 figures", said)
            self.assertIn(f"| x25519/step-1 | neon {line}", said)

    def test_another_winner_counts_even_within_the_limit(self):
        said = self.board(results(changed("dh-secret", neon=110000)), status=3)
        self.assertIn("1 of 1 fields have another winner. 1 of 7 workloads", said)
        self.assertIn("| x25519 | neon | karatsuba-comba | 5.5% |", said)
        self.assertIn("0 of 14 figures", said)

    def test_a_winner_that_the_record_lacks(self):
        said = self.board(results(changed("dh-secret", portable=50000)), status=3)
        self.assertIn("| x25519 | neon | portable | 50.0% |", said)

    def test_noise_makes_no_winner_and_is_marked(self):
        self.board(results(changed("dh-secret", neon=104500)), status=0)
        self.board(results(changed("dh-secret", neon=110000), spread=0.05), status=0)
        self.assertIn("| ?-17% |",
                      self.board(results(changed("step-1", neon=120), spread=0.05), status=3))
        self.assertIn("too few", self.board(results(CYCLES, samples=2), status=1))

    def test_an_unknown_clock_is_fitted_and_a_wrong_figure_does_not_move_it(self):
        said = self.board(results(changed("step-2", **{"karatsuba-comba": 4000}), 1.8), status=3)
        for part in "best at 1.80 GHz", "1 of 14 figures", "| 400 | 4,000 | -90% |":
            self.assertIn(part, said)

    def test_only_a_known_clock_shows_an_error_that_all_figures_share(self):
        slower = results(scaled(1.25), 1.5)
        self.assertIn("best at 1.20 GHz. That hides", self.board(slower, status=0))
        self.assertIn("14 of 14 figures are more than 15% apart. The model's median error is -20%",
                      self.board(slower, "--ghz", "1.5", status=3))
        self.assertIn("gigahertz", self.board(slower, "--ghz", "1500", status=2))

    def test_no_clock_is_fitted_to_a_few_figures(self):
        said = self.board(results({"x25519/step-1": {"neon": 3, "karatsuba-comba": 2}}, 1),
                          status=3)
        self.assertIn("Only the winners", said)
        self.assertNotIn("figures are", said)

    def test_each_core_gets_its_model(self):
        fast = scaled(1 / 4)
        self.assertNotIn("not of this core", self.board(results(fast, core="Apple M1"), status=0))
        self.assertIn("not of this core", self.board(results(fast, core="Apple silicon"), status=0))
        self.assertIn("--core", self.board(results(fast, core="Carmel"), status=1))
        self.board(results(fast, core="Carmel"), "--core", "m1", status=0)

    def test_the_real_record_agrees_with_itself_and_long_lists_are_cut(self):
        record = recorded.read(MODEL / "recorded.csv")
        cycles = {}
        for (workload, strategy), figures in record.items():
            if "a78" in figures.cycles:
                cycles.setdefault(workload, {})[strategy] = figures.cycles["a78"]
        content = results(cycles, 3.4, "Neoverse N2")
        self.assertIn("best at 3.40 GHz", self.board(content, status=0, record=record))
        for options, count in ([], 15), (["--details"], sum(map(len, cycles.values()))):
            said = self.board(content, "--ghz", "1.7", *options, status=3, record=record)
            self.assertEqual(said.count("+100% |"), count)

    def test_the_released_samples_give_the_same_answer_once_they_claim_a_real_core(self):
        record = recorded.read(MODEL / "recorded.csv")
        answers = set()
        for name in "results-v1.json", "results-v1.csv", "results-v1-counted.csv":
            text = (SAMPLES / name).read_text()
            self.assertIn("under an emulator", self.board(text, status=1))
            answers.add(self.board("\ufeff" + text.replace("qemu-aarch64", ""), status=3,
                                   record=record))
        self.assertEqual(len(answers), 1)

    def test_a_label_cannot_steer_the_terminal(self):
        self.assertIn("== a [2Jb:", self.board(results(CYCLES, board="a\033[2Jb"), status=0))

    def test_what_cannot_be_compared_is_refused(self):
        good = results(CYCLES)
        for content, cause in [
            (results(CYCLES, architecture="x86_64"), "this is x86_64"),
            (results(CYCLES, format_version=2), "needs a newer limb64"),
            (results(changed("step-1", neon=0)), "not positive"),
            ((SAMPLES / "info-v1.json").read_text(), "'limb64-info'"),
            (good.replace('"q1"', '"p1"'), "'q1' is missing"),
            (good[:-9], "results is not as"),
            ("", "no figures"),
            ("a;b\n1;2\n", "limb64 report --csv"),
            ("a\n" + "x" * (csv.field_size_limit() + 1), "results is not as"),
        ]:
            with self.subTest(cause):
                self.assertIn(cause, self.board(content, status=1))


if __name__ == "__main__":
    unittest.main()
