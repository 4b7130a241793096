"""scripts/evidence on machines that are not here: stand-ins play the system and the command."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SAMPLE = json.loads((ROOT / "tests" / "samples" / "results-v1.json").read_text())

# Each stand-in records its call, and fails if the call matches $FAIL.
STAND_IN = r"""#!/bin/sh
call=${0##*/}
for word; do call="$call <$word>"; done
echo "$call" >>"$HOME/calls"
case $call in
$FAIL) echo "planted fault" >&2; exit 1 ;;
"uname <-s>") echo "$SYSTEM" ;;
"uname <-m>") echo "$MACHINE" ;;
"getconf"*) echo 3 ;;
"brew <--prefix>"*) echo "/brew/opt/$2" ;;
"limb64 <compare>"*) cat "$HOME/measured" >results.json; echo '``` <b>the answer' ;;
esac
"""


class Evidence(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory(suffix=" with space")
        self.addCleanup(folder.cleanup)
        self.home = Path(folder.name)
        tools = self.home / "bin"
        tools.mkdir()
        for name in "uname getconf brew bash cmake ctest limb64".split():
            (tools / name).write_text(STAND_IN)
            (tools / name).chmod(0o755)
        for name in "cat dirname mkdir sed tail".split():  # it may need no others
            (tools / name).symlink_to(shutil.which(name))
        (tools / "python3").write_text(f'#!/bin/sh\nexec "{sys.executable}" "$@"\n')
        (tools / "python3").chmod(0o755)
        (self.home / "measured").write_text(json.dumps({**SAMPLE, "emulator": None}))

    def evidence(self, *words, status=0, system="Linux", machine="aarch64", fail="nothing"):
        """Gives the summary."""
        done = subprocess.run(
            [ROOT / "scripts" / "evidence", "--build", ".", *words], cwd=self.home, text=True,
            capture_output=True, env={"PATH": os.fspath(self.home / "bin"), "HOME": self.home,
                                      "SYSTEM": system, "MACHINE": machine, "FAIL": fail})
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        self.said = done.stdout + done.stderr
        if status != 2:
            self.calls = (self.home / "calls").read_text()
            return (self.home / "evidence" / "summary.md").read_text()

    def test_linux(self):
        summary = self.evidence("-DA=b c", "--label", "My $(Pi) *", "-DD=e")
        self.assertEqual(summary.count("| ok |"), 9)
        for part in "<--preset> <native>", "<-DA=b c> <-DD=e>\n", "<--label> <My $(Pi) *>":
            self.assertIn(part, self.calls)
        self.assertNotIn("brew", self.calls)
        self.assertIn("\n    ``` <b>the answer\n", summary)
        self.assertIn("1 of 1 fields have another winner", summary)  # which is no failure

    def test_a_mac_takes_mbed_tls_3_from_homebrew(self):
        self.evidence(system="Darwin", machine="arm64")
        self.assertRegex(self.calls, r"brew <install> .*<mbedtls@3>")
        self.assertRegex(self.calls, r"<apple-m1> .*<-DCMAKE_PREFIX_PATH=.*;/brew/opt/mbedtls@3;")
        self.assertNotIn("bash", self.calls)
        self.assertTrue((self.home / "evidence" / "model.txt").read_text())

    def test_a_failure_is_reported_and_the_rest_still_runs(self):
        for call, name, passed in [("bash*", "install", 8), ("cmake <-S>*", "build", 1),
                                   ("limb64 <selftest>*", "selftest", 8), ("ctest*", "tests", 8),
                                   ("limb64 <timing>*", "timing", 8),
                                   ("limb64 <compare>*", "compare", 6),
                                   ("cmake <--build>*<3>", "tests", 8)]:
            with self.subTest(call):
                summary = self.evidence(status=1, fail=call)
                self.assertIn(f"| {name} | FAILED |", summary)
                self.assertEqual(summary.count("| ok |"), passed)
                self.assertIn("planted fault", self.said)
                shutil.rmtree(self.home / "evidence")

    def test_results_that_the_model_cannot_take_fail(self):
        (self.home / "measured").write_text(json.dumps(SAMPLE))
        self.assertIn("| model | FAILED |", self.evidence(status=1))

    def test_earlier_evidence_is_kept_and_bad_arguments_are_named(self):
        for words, cause in (["--label"], "needs a value"), (["--fast"], "'--fast'"):
            self.evidence(*words, status=2)
            self.assertIn(cause, self.said)
        summary = self.evidence()
        self.evidence(status=2)
        self.assertEqual((self.home / "evidence" / "summary.md").read_text(), summary)


if __name__ == "__main__":
    unittest.main()
