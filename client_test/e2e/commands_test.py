"""`lair check` and `lair path`: what they print, and their exit status."""
import json
import re

from harness import TestCase, program, run

LAIR = program("lair")


class CheckTest(TestCase):
    def test_the_shipped_worlds_are_sound(self) -> None:
        result = run(LAIR, "check", "meadow", "crowd", "siege")
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        self.assertEqual(re.findall(r"(\w+) is sound", result.stdout), ["meadow", "crowd", "siege"])

    def test_a_fault_is_placed_and_exits_1(self) -> None:
        folder = self.folder()
        (folder / "bad.toml").write_text("format = 1\ntick_rat = 20\n[map]\nwidth = 8\n[classes.player]\n")
        result = run(LAIR, "check", "bad.toml", cwd=folder)
        self.assertRegex(result.stderr, r"\Abad\.toml:2:1: .*tick_rat.*tick_rate")
        self.assertEqual((result.returncode, result.stdout), (1, ""))

    def test_a_missing_world_exits_1(self) -> None:
        result = run(LAIR, "check", "absent.toml", cwd=self.folder())
        self.assertRegex(result.stderr, r"\Aabsent\.toml: .*no such file.*\n\Z")
        self.assertEqual((result.returncode, result.stdout), (1, ""))


class PathTest(TestCase):
    def setUp(self) -> None:
        self.cwd = self.folder()
        (self.cwd / "a.map").write_text("type octile\nheight 2\nwidth 5\nmap\n...@.\n...@.\n")
        (self.cwd / "a.scen").write_text("version 1\n0\ta.map\t5\t2\t0\t0\t2\t1\t2.41421\n"
                                         "0\ta.map\t5\t2\t0\t0\t4\t0\t0\n")

    def test_a_row_with_no_path_is_null_and_no_failure(self) -> None:
        result = run(LAIR, "path", "a.map", "--scen", "a.scen", "--json", cwd=self.cwd)
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        found, unreachable = json.loads(result.stdout)["lengths"]
        self.assertAlmostEqual(found, 1 + 2 ** 0.5)
        self.assertIsNone(unreachable)

    def test_a_bad_file_is_named_and_exits_1(self) -> None:
        (self.cwd / "short.map").write_text("type octile\nheight 2\nwidth 5\nmap\n.....\n..\n")
        (self.cwd / "bad.scen").write_text("version 1\n0\ta.map\t5\t2\tleft\t0\t2\t1\t2\n")
        for map_file, scenario, place in (("absent.map", "a.scen", "absent.map: "),
                                          ("short.map", "a.scen", "short.map:6:"),
                                          ("a.map", "absent.scen", "absent.scen: "),
                                          ("a.map", "bad.scen", "bad.scen:2:")):
            with self.subTest(place):
                result = run(LAIR, "path", map_file, "--scen", scenario, cwd=self.cwd)
                self.assertTrue(result.stderr.startswith(place), result.stderr)
                self.assertEqual((result.returncode, result.stdout), (1, ""))


class UsageTest(TestCase):
    def test_help_exits_0_and_a_wrong_command_line_exits_1(self) -> None:
        for arguments, status in ((["--help"], 0), (["--version"], 0), ([], 1), (["dance"], 1),
                                  (["check"], 1), (["path", "a.map"], 1)):
            with self.subTest(arguments):
                result = run(LAIR, *arguments)
                self.assertEqual(result.returncode, status)
                self.assertTrue(result.stderr if status else result.stdout)
