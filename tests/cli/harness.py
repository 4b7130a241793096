"""Runs the limb64 command of the build under test, as a user would."""
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

SAMPLES = Path(__file__).resolve().parent.parent / "samples"
RUN = os.environ["LIMB64_RUN"]
COMMAND = os.environ["LIMB64_COMMAND"]
UNDER_QEMU = "qemu-aarch64" in Path(RUN).read_text()
FAULTY = Path(os.environ["LIMB64_BUILD"], "tests", "limb64_faulty")


class CommandTest(unittest.TestCase):
    """Each test runs in an empty folder of its own."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def run_command(self, *words, status=0, program=COMMAND, env=None, **options):
        options.setdefault("stdout", subprocess.PIPE)
        done = subprocess.run([RUN, program, *words], cwd=self.folder, stderr=subprocess.PIPE,
                              encoding="utf-8", env={**os.environ, **(env or {})}, **options)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def json_of(self, *words, **options):
        return json.loads(self.run_command(*words, "--json", **options).stdout)

    def assert_refused(self, words, status, *causes, **options):
        done = self.run_command(*words, status=status, **options)
        self.assertFalse(done.stdout)
        for cause in causes:
            self.assertIn(cause, done.stderr)
        return done

    def assert_plain_and_narrow(self, text):
        self.assertRegex(text, r"\A[ -~\n]+\n\Z")
        self.assertLess(max(map(len, text.splitlines())), 80)

    def files(self):
        return sorted(path.name for path in self.folder.iterdir())
