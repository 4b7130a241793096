"""`limb64 timing`, end to end. Real times vary, so any consistent verdict will do."""
import json
import re
import subprocess
import unittest

from harness import COMMAND, RUN, SAMPLES, CommandTest


class TimingTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.info = self.json_of("info")
        if not any(re.fullmatch(r"p\d+", field["field"]) for field in self.info["fields"]):
            self.skipTest("these tests use SIKE's workloads")
        self.field = self.info["fields"][0]["field"]

    def timing(self, *words):
        return subprocess.run([RUN, COMMAND, "timing", "--field", self.field, "--quiet", *words],
                              capture_output=True, encoding="utf-8")

    def test_json_has_the_keys_of_the_sample(self):
        done = self.timing("--workload", "fp2-mul,fp2-add", "--time", "0.2", "--json")
        result = json.loads(done.stdout)
        sample = json.loads((SAMPLES / "timing-v1.json").read_text())
        self.assertLessEqual(set(sample), set(result))
        self.assertEqual((result["format"], result["format_version"]), ("limb64-timing", 1))
        self.assertEqual({test["workload"] for test in result["tests"]},
                         {f"{self.field}/fp2-add", f"{self.field}/fp2-mul"})
        for test in result["tests"]:
            self.assertLessEqual(set(sample["tests"][0]), set(test))
            self.assertEqual(test["t"] is None, test["verdict"] == "undecided")
        leaks = sum(test["verdict"] == "leak" for test in result["tests"])
        undecided = sum(test["verdict"] == "undecided" for test in result["tests"])
        self.assertEqual((result["leaks"], result["undecided"]), (leaks, undecided))
        self.assertEqual(done.returncode, int(leaks > 0 or 2 * undecided > len(result["tests"])))
        self.assertEqual("emulator" in done.stderr, result["emulator"] is not None)

    def test_a_run_with_no_time_decides_nothing(self):
        done = self.timing("--workload", "fp2-inv", "--time", "0.000000001")
        self.assertEqual(done.returncode, 1)
        self.assertIn("most of the tests are undecided", done.stderr)
        self.assertRegex(done.stdout, r"\ANo answer: (\d+) of \1 tests")
        self.assert_plain_and_narrow(done.stdout)
        self.assertRegex(done.stdout, r"/fp2-inv .* undecided\n")
        self.assertIn("raise --time", " ".join(done.stdout.split()))

    def test_the_answer_is_short_unless_details_are_asked_for(self):
        words = ["timing", "--time", "0.000000001", "--quiet"]
        text = self.run_command(*words, status=1).stdout
        self.assert_plain_and_narrow(text)
        self.assertRegex(text, r"\n  Research +(\d+) +0 +\1 +0 +0\n")
        self.assertNotIn("/fp2-mul", text)
        self.assertIn("/fp2-mul", self.run_command(*words, "--details", status=1).stdout)

    def test_list_and_help(self):
        self.assertIn(f"{self.field}/fp2-mul", self.run_command("timing", "--list").stdout.split())
        self.assert_plain_and_narrow(self.run_command("timing", "--help").stdout)

    def test_mistakes_are_named(self):
        for option, cause in [("--workload=nothing", "limb64 timing --list"),
                              ("--field=p1", "unknown field 'p1'"),
                              ("--strategy=fast", "unknown strategy 'fast'"),
                              ("--core=z80", "no core 'z80'"),
                              ("--time=0", "--time needs a number")]:
            self.assert_refused(["timing", option], 2, cause)


if __name__ == "__main__":
    unittest.main()
