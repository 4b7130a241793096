"""`limb64 report`, end to end. All figures here are made up, or come from an emulator."""
import csv
import io
import json
import re
import unittest

from harness import SAMPLES, CommandTest

JSON = (SAMPLES / "results-v1.json").read_text()
CSV = (SAMPLES / "results-v1-counted.csv").read_text()
WITH_MBEDTLS = (SAMPLES / "results-v1-mbedtls.csv").read_text()
UNCOUNTED = (SAMPLES / "results-v1.csv").read_text()


def made_up(board, unit, medians, warnings=()):
    result = json.loads(JSON)
    result.update(board=board, emulator=None)
    core = result["cores"][0]
    core.update(unit=unit, warnings=[{"code": "throttled", "message": text} for text in warnings])
    del core["workloads"][1:]
    core["workloads"][0]["strategies"] = [
        {"strategy": name, "median": value, "q1": value, "q3": value, "samples": 9}
        for name, value in medians.items()]
    return json.dumps(result)


def resaved(change, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(change(list(csv.reader(io.StringIO(CSV)))))
    return out.getvalue()


def with_empty_new_columns(text):
    """The columns that CSV lacks come before the three counts."""
    header, *lines = text.splitlines()
    new = WITH_MBEDTLS.splitlines()[0]
    gap = "," * (new.count(",") - header.count(","))
    return "".join([new + "\n", *(re.sub(r"(,\d+){3}$", rf"{gap}\g<0>\n", line) for line in lines)])


REWRITTEN = with_empty_new_columns(CSV)


def with_decimal_commas(rows):
    return [row[:7] + [cell.replace(".", ",") for cell in row[7:10]] + row[10:] for row in rows]


class Report(CommandTest):
    def put(self, name, content):
        (self.folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    def as_csv(self, content):
        return self.run_command("report", "--csv", self.put("in", content)).stdout

    def test_the_released_samples_still_load(self):
        self.assertEqual(self.as_csv(JSON), REWRITTEN)
        self.assertEqual(self.as_csv(CSV), REWRITTEN)
        self.assertEqual(self.as_csv(UNCOUNTED), REWRITTEN)
        self.assertEqual(self.as_csv(WITH_MBEDTLS), WITH_MBEDTLS)
        self.assertEqual(self.as_csv((SAMPLES / "results-v1-mbedtls.json").read_text()),
                         WITH_MBEDTLS)
        text = self.run_command("report", "--details", "-", input=JSON).stdout
        self.assert_plain_and_narrow(text)
        for part in ("under an emulator", "SIKE is broken", "paper, on M1"):
            self.assertIn(part, text)

    def test_boards_are_merged_with_units_apart(self):
        self.put("a", made_up("Slow", "ns", {"portable": 4000, "neon": 2000}, ["It was hot."]))
        self.put("b", made_up("Quick", "cycles", {"neon": 200, "karatsuba-comba": 150}))
        self.put("c", made_up("Later", "cycles", {"sve": 100, "neon": 100.5}))
        text = self.run_command("report", "a", "b", "c", "--details").stdout
        self.assertRegex(text, r"portable +-comba +neon +sve +gain\np434/mul\n"
                               r"  1 Quick +cyc +- +150< +\*200 +- +25%\n"
                               r"  2 Later +cyc +- +- +\*100= +100= +none\n"
                               r"  3 Slow +ns +4.00k +- +\*2.00k< +- +none\n")
        self.assertIn("Warning: It was hot.", text)

        merged = self.run_command("report", "--csv", "a", "b", "c").stdout
        self.assertEqual(self.as_csv(merged), merged)

    def test_its_csv_can_be_read_again_whatever_went_in(self):
        undated = json.dumps({**json.loads(JSON), "date": None})
        names = [self.put(str(i), text) for i, text in enumerate([JSON, CSV, JSON, undated])]
        merged = self.run_command("report", "--csv", *names).stdout
        self.assertEqual(len(merged.splitlines()), 1 + 4 * 24)
        self.assertEqual(self.as_csv(merged), merged)
        joined = self.as_csv(merged + UNCOUNTED + CSV)
        self.assertEqual(len(joined.splitlines()), 1 + 6 * 24)

    def test_files_that_windows_or_an_editor_saved(self):
        reordered = json.dumps({**json.loads(JSON), "later": [{"key": 1}]}, sort_keys=True)
        forms = [reordered, resaved(list, quoting=csv.QUOTE_ALL), resaved(list, delimiter="\t"),
                 "sep=;\n" + resaved(with_decimal_commas, delimiter=";"),
                 resaved(lambda rows: [["Title"], []] + [[""] + r[::-1] for r in rows] + [[""]])]
        for text in (JSON, CSV, UNCOUNTED):
            windows = text.replace("\n", "\r\n")
            forms += [windows.encode("utf-8-sig"), windows.encode("utf-16"),
                      ("\ufeff" + text).encode("utf-16-be"), text.replace("\n", "\r").rstrip()]
        for number, form in enumerate(forms):
            with self.subTest(number):
                self.assertEqual(self.as_csv(form), REWRITTEN)
        self.assertIn("Zoë", self.as_csv(CSV.replace("Sample", "Zoë").encode("utf-16")))

    def test_damage_is_named_by_file_line_and_cause(self):
        lines = CSV.splitlines(keepends=True)
        median = lines[1].split(",")[-18]
        entry_line = JSON[:JSON.index('"median"')].count("\n") + 1
        entry = "bad: cores[0].workloads[0].strategies[0]:"
        for content, cause in [
            ("", "bad: the file is empty"),
            (b"\x7fELF\2\1\1\0", "bad:1: a NUL byte"),
            (JSON.encode("utf-16-le"), "without a byte order mark; save it as UTF-8"),
            (CSV.replace("Sample", "Zoë").encode("cp1252"), "bad:2: this is not UTF-8"),
            ("[" + "{}," * 600000, "bad: more than 1048576 values"),
            ("hello\n", "bad:1: this is neither"),
            ((SAMPLES / "profile-v1.txt").read_text().lstrip(), "'limb64 compare"),
            ((SAMPLES / "info-v1.json").read_text(), "the format is 'limb64-info'"),
            ("[" * 100000, "maximum parsing depth"),
            (JSON[:-3], "cut short"),
            (JSON.replace('"format_version": 1', '"format_version": 2'),
             "bad: format_version 2 needs a newer limb64"),
            (JSON.replace('"median": ', '"median": -', 1), f"{entry} q1"),
            (JSON.replace('"q3": ', '"q3": 1e999, "x": ', 1), f"bad:{entry_line}: the JSON is"),
            (JSON.replace('"median"', '"mean"', 1), f'{entry} expected an object with the key'),
            (JSON.replace('"q1"', '"q1": 1, "q1"', 1), "duplicate object key"),
            (JSON.replace('"unit": "ns"', '"unit": 5'), '"unit" must be a string, not a number'),
            (JSON.replace('"unit": "ns"', '"unit": "ms"'), "the unit is 'ms'"),
            (JSON.replace("p434/redc", "p434/mul"), "p434/mul is listed twice"),
            (JSON.replace("p434/redc", "<b>"), "'<b>' is not a valid workload"),
            (made_up("x", "ns", {}), '"strategies" is empty'),
            (lines[0], "no results below the header"),
            (CSV.replace("q3", "q4", 1), "bad:1: the column 'q3' is missing"),
            (CSV + lines[1], f"bad:{len(lines) + 1}: portable is listed twice"),
            (CSV[:-40], f"bad:{len(lines)}: the line has no core_number"),
            (UNCOUNTED[:-40], f"bad:{len(lines)}: the line has no date"),
            ("".join(lines[:-4]), "bad: core 1 has 20 lines, but its core_lines is 24"),
            (CSV.replace(",1,24,1", ",2,24,1"), "bad: core 2 of 2 is missing"),
            (CSV.replace(",1,24,1", ",1,24,2"), "bad:2: the core_number is not"),
            (CSV.replace("core_count", "x"), "bad:1: the column 'core_count' is missing"),
            (resaved(lambda rows: [r[:10] + r[11:] + r[10:11] for r in rows])[:-3], "cut short"),
            (CSV.replace(median, '"1,234"', 1), "bad:2: the median '1,234' could have thousands"),
            (CSV.replace(median, "1,5", 1), "bad:2: 26 cells"),
        ]:
            with self.subTest(cause):
                self.assert_refused(["report", self.put("good", JSON), self.put("bad", content),
                                     "--html", "r.html"], 1, cause)
                self.assertEqual(self.files(), ["bad", "good"])

    def test_the_page_never_replaces_results(self):
        self.put("a.json", JSON)
        self.put("b", JSON)
        self.assert_refused(["report", "--html", "a.json", "b"], 2, "a.json")
        self.assert_refused(["report", "--html", "./b", "b"], 2, "./b")
        self.assertEqual({(self.folder / name).read_text() for name in self.files()}, {JSON})

    def test_a_link_and_a_mode_are_kept(self):
        target, link = self.folder / self.put("target", "old"), self.folder / "link"
        target.chmod(0o640)
        link.symlink_to("target")
        self.run_command("report", self.put("a", JSON), "--html", "link", "--force")
        self.assertTrue(link.is_symlink())
        self.assertEqual(target.stat().st_mode & 0o777, 0o640)
        self.assertTrue(target.read_text().endswith("</html>\n"))


if __name__ == "__main__":
    unittest.main()
