"""What `limb64 report` shows first, as text and as a page. All figures here are made up."""
import json
import re
import unicodedata
import unittest
from xml.etree import ElementTree

from boards import CORES, board
from harness import SAMPLES, CommandTest

RELEASED = (SAMPLES / "results-v1.json").read_text()
USES = ["TLS", "Post-quantum", "Signatures and boot", "Pairings", "Research"]


def one_workload(label, unit, medians, model="a72", workload="x25519/dh-secret", mbedtls=None,
                 samples=9, **core_keys):
    """Its built-in choice is neon."""
    def cost(median):
        return {"median": median, "q1": median, "q3": median, "samples": samples}

    run = json.loads(board(label, model, unit))
    run["cores"][0].update(core_keys, workloads=[{
        "workload": workload, "field": workload.split("/")[0], "whole": True, "builtin": "neon",
        "mbedtls": mbedtls and cost(mbedtls),
        "strategies": [{"strategy": name, **cost(median)} for name, median in medians.items()]}])
    return json.dumps(run)


def words(element):
    return " ".join(" ".join(element.itertext()).split())


def bars(element):
    return [float(re.fullmatch(r"width:(.*)%", bar.get("style"))[1]) for bar in element.iter("i")]


class Answer(CommandTest):
    def report(self, files, *options):
        for number, text in enumerate(files):
            (self.folder / str(number)).write_text(text)
        return self.run_command("report", *map(str, range(len(files))), *options).stdout

    def page(self, files):
        """Its body, which must also be good XML, so that every element is closed."""
        source = self.report(files, "--html", "-")
        self.assertNotRegex(source, r"url\(|@import|://|<script|<img")
        return ElementTree.fromstring(
            re.search("(?s)<body>.*</body>", source)[0].replace("<br>", "<br/>"))

    def test_three_boards_take_about_a_screen(self):
        files = [board("Pi 3", "a53"), board("Pi 4", "a72"), board("Orin", "a78", "ns")]
        text = self.report(files)
        self.assert_plain_and_narrow(text)
        self.assertLessEqual(len(text.splitlines()), 70)
        self.assertRegex(text, r"\A +Pi 3 +Pi 4 +Orin\n")
        self.assertEqual(re.findall(f"^({'|'.join(USES)})", text, re.M), USES)
        self.assertEqual(text.count("  To do:  "), 3)
        self.assertRegex(text, r"Orin: .*\n(.+\n)+  Contest: scanning by \d+%, in the KEM of p434")
        self.assertNotIn("p434/mul", text)

        details = self.report(files, "--details")
        self.assert_plain_and_narrow(details)
        self.assertTrue(details.endswith(text))
        self.assertLess(details.index("bls12_381/mul"), details.index("p434/mul"))

    def test_one_board_is_shown_as_compare_shows_it(self):
        text = self.report([board("Pi 4", "a72")])
        self.assert_plain_and_narrow(text)
        self.assertLessEqual(len(text.splitlines()), 70)
        self.assertRegex(text, r"X25519 key exchange +[\d.]+ us +20x +neon +#")

    def test_times_gains_and_advice(self):
        files = [one_workload("Kept", "cycles", {"neon": 150000, "portable": 6e5}, mbedtls=3e6),
                 one_workload("Saved", "ns", {"neon": 50000, "karatsuba-comba": 40000}),
                 one_workload("Short", "ns", {"neon": 2e6, "portable": 3e6}, samples=2)]
        text = self.report(files)
        self.assertRegex(text, r"X25519 key exchange +100 us +20x +40.0 us\+ +2.00 ms\?\n")
        self.assertRegex(" ".join(text.split()),
                         r"Kept: Cortex-A72 Fastest: neon\. To do: The built-in.* "
                         r"Saved: Cortex-A72 Fastest: karatsuba-comba\. To do: Save.* by 20%.* "
                         r"--save.* Short: Cortex-A72 To do: Measure again")

        page = self.page(files)
        self.assertEqual([words(cell) for cell in page.findall("table/tbody/tr/td")], [
            "Kept Cortex-A72 100 \u00b5s neon 20x Mbed TLS",
            "Saved Cortex-A72 40.0 \u00b5s karatsuba-comba gains 20%",
            "Short Cortex-A72 2.00 ms neon undecided"])
        self.assertEqual(bars(page.find("table")), [5, 2, 100])
        self.assertEqual(["--save" in words(card) for card in page.find("div")],
                         [False, True, False])

    def test_a_strategy_that_leaks_is_not_the_answer(self):
        files = [one_workload(label, "ns", {"neon": 900, "karatsuba-comba": 500}, "a53")
                 for label in "ab"]
        self.assertRegex(self.report(files), r"key exchange +900 ns +900 ns\n")
        self.assertIn("900 ns neon A faster one can leak", words(self.page(files)))

    def test_only_like_figures_share_a_scale(self):
        sike = {"workload": "p434/insecure-sike-keygen"}
        files = [one_workload("Old", "cycles", {"neon": 100}, megahertz=None, **sike),
                 one_workload("a", "ns", {"neon": 400, "portable": 800}, **sike),
                 one_workload("b", "ns", {"neon": 200}, **sike), RELEASED]
        page = self.page(files)
        cells = page.findall("table/tbody/tr/td")
        self.assertEqual([bars(cell) for cell in cells], [[], [100], [50], []])
        self.assertIn("100 cyc", words(cells[0]))
        self.assertIn("emulated", words(cells[3]))
        for axis, widths in ("Cycles", [100]), ("Nanoseconds", [50, 100, 25]):
            self.assertEqual(bars(page.find(f".//*[@aria-label='{sike['workload']}: {axis}']")),
                             widths)

    def test_the_page_opens_by_use_and_folds_the_rest(self):
        files = [board("Pi 4", "a72"), board("Pi 4", "a72"), board("Orin", "a78")]
        page = self.page(files)
        self.assertEqual([words(title) for title in page.findall("h2")], [*USES, "Details"])
        for table in page.findall("table"):
            self.assertEqual([words(label) for label in table.findall("thead/tr/th/b")],
                             ["Pi 4", "Pi 4 (run 2)", "Orin"])
        self.assertEqual(page.findall(".//figure"), page.findall("details//figure"))
        self.assertFalse(page.findall(".//*[@open]"))
        self.assertEqual(sorted(caption.text for caption in page.iter("figcaption")),
                         sorted(row["workload"]
                                for row in json.loads(files[0])["cores"][0]["workloads"]))
        for part in "SIKE is broken", "scanning by 10-43%":
            self.assertIn(part, words(page))
        broken = ["broken" in words(title) for title in page.findall("details/summary")]
        self.assertEqual((broken, broken[-1]), (sorted(broken), True))

    def test_labels_stay_text(self):
        label = "</b><script>x</script> & \"\u00e9\" '%s %n"
        files = [board(label + "\033[2J", "a72", warnings=["<img src=x>"]), RELEASED]
        for some in files, files[:1]:
            self.assertNotIn("\033", self.report(some, "--details"))
            page = self.page(some)
            self.assertTrue(words(page.find("table/thead/tr/th")).startswith(label))
            self.assertIn("<img src=x>", words(page))

    def test_any_labels_and_any_number_of_boards_fit_80_columns(self):
        labels = ["W" * 127, "\u5b9f\u9a13\u5ba4" * 14, "Zo\u00eb's " * 15, "", "x"]
        text = self.report([board(label, model) for label, model in zip(labels, CORES)])
        for line in text.splitlines():
            self.assertLess(sum(1 + (unicodedata.east_asian_width(c) == "W") for c in line), 80)
        self.assertEqual([line.count("x ") + 1 for line in text.splitlines()
                          if line.startswith("  X25519 key")], [3, 2])

    def test_fields_and_strategies_of_a_later_release(self):
        medians = {f"later-{i}": 100 + 10 * i for i in range(12)}
        files = [one_workload("New", "ns", medians, workload="p521/dh-secret"), RELEASED]
        text = self.report(files, "--details")
        self.assert_plain_and_narrow(text)
        self.assertRegex(text, r"Other\n  p521 dh-secret +100 ns +-\nResearch")
        for name in medians:
            self.assertIn(name, text)
        self.assertIn("not measured", words(self.page(files)))

    def test_a_page_of_the_release_is_replaced(self):
        (self.folder / "r.html").write_text(
            "<!DOCTYPE html>\n<title>limb64: multiplication strategies compared</title></html>\n")
        self.report([RELEASED], "--html", "r.html")
        self.assertIn("<details", (self.folder / "r.html").read_text(encoding="utf-8"))


if __name__ == "__main__":
    unittest.main()
