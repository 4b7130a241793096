"""`limb64 scale`, end to end. Real times vary, so the figures need only agree with each other."""
import json
import unittest

from harness import SAMPLES, UNDER_QEMU, CommandTest

FIELDS = ("f2_1223", "f3_509", "bls12_381")


class ScaleTest(CommandTest):
    def setUp(self):
        super().setUp()
        built = {field["field"] for field in self.json_of("info")["fields"]}
        self.fields = [field for field in FIELDS if field in built]
        if not self.fields:
            self.skipTest("this build has no job to scale")

    def test_json_has_the_keys_of_the_sample(self):
        fields = self.fields[:1] if UNDER_QEMU else self.fields
        result = self.json_of("scale", "--threads", "2", "--time", "0.001", "--quiet",
                              *(["--field", fields[0]] if UNDER_QEMU else []))
        sample = json.loads((SAMPLES / "scale-v1.json").read_text())
        self.assertLessEqual(set(sample), set(result))
        self.assertEqual((result["format"], result["format_version"]), ("limb64-scale", 1))
        self.assertEqual([job["job"].split("/")[0] for job in result["jobs"]], fields)
        self.assertIn("few-samples", [warning["code"] for warning in result["warnings"]])
        self.assertEqual("emulator" in [warning["code"] for warning in result["warnings"]],
                         result["emulator"] is not None)
        for job in result["jobs"]:
            self.assertLessEqual(set(sample["jobs"][0]), set(job))
            self.assertEqual(job["recommended_threads"],
                             {"latency": None, "efficiency": None, "throughput": None})
            self.assertTrue(job["no_advice"])
            one, two = job["points"]
            self.assertLessEqual(set(sample["jobs"][0]["points"][0]), set(two))
            self.assertEqual((one["threads"], one["speed_up"], two["threads"]), (1, 1, 2))
            self.assertAlmostEqual(two["speed_up"], one["latency_us"] / two["latency_us"],
                                   delta=0.01)
            self.assertTrue(0 < two["best_latency_us"] <= two["latency_us"] + 0.01)
            self.assertAlmostEqual(two["efficiency_percent"], 50 * two["speed_up"], delta=0.5)

    def test_text_has_a_row_for_each_count(self):
        text = self.run_command("scale", "--field", self.fields[0], "--threads", "3", "--time",
                                "0.001", "--quiet").stdout
        self.assert_plain_and_narrow(text)
        self.assertRegex(text, r"\n +1 .*\n +2 .*\n +3 .*\n  No advice: ")
        self.assertNotIn("Threads to use", text)
        self.assertEqual("broken" in text, self.fields[0] != "bls12_381")
        self.assert_plain_and_narrow(self.run_command("scale", "--help").stdout)

    def test_mistakes_are_named(self):
        for option, cause in [("--threads=0", "from 1 to 8"), ("--threads=9", "from 1 to 8"),
                              ("--threads=2x", "not '2x'"), ("--field=p434", "choose from"),
                              ("--strategy=fast", "unknown strategy 'fast'"),
                              ("--time=0", "--time needs a number")]:
            self.assert_refused(["scale", option], 2, cause)


if __name__ == "__main__":
    unittest.main()
