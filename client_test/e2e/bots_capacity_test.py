"""lair-bots --find-capacity, and the thresholds."""
import json
import shutil

from harness import ROOT, TestCase, program, run

BOTS = program("lair-bots")
LEVEL = ("--warmup", "0", "--seconds", "3")
# The slowest machine meets these.
LENIENT = ("--max-p99-ms", "80000", "--min-snapshot-rate", "0.01")


class BotsCapacityTest(TestCase):
    def test_the_search_finds_a_server_with_seven_seats(self) -> None:
        world = self.folder() / "meadow"
        shutil.copytree(ROOT / "server/worlds/meadow", world)
        (world / "world.toml").write_text("max_players = 7\n" + (world / "world.toml").read_text())
        server = self.serve(str(world), "--max-rooms", "1")
        result = run(BOTS, "--connect", server.address, "--find-capacity", "--bots", "50", "--step", "5",
                     *LEVEL, *LENIENT, "--json")
        self.assertEqual((result.returncode, result.stderr), (0, "measuring\n" * 2))
        capacity = json.loads(result.stdout)["capacity"]
        self.assertEqual((capacity["bots"], capacity["stopped_by"], capacity["server_limit"]),
                         (7, "joins", True))
        self.assertIn("7 of 10 bots joined: cannot join: ", capacity["reason"])
        self.assertEqual([(level["joined"], level["held"]) for level in capacity["levels"]],
                         [(5, True), (7, True)])

    def test_a_search_that_ends_at_its_bound_does_not_call_that_the_limit(self) -> None:
        result = run(BOTS, "--connect", self.serve("meadow").address, "--find-capacity", "--bots", "3",
                     "--step", "3", *LEVEL, *LENIENT)
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        self.assertIn("at least 3 bots; the server's limit was not found", result.stdout)
        self.assertIn("up to --bots 3", result.stdout)

    def test_a_search_in_which_no_level_holds_fails(self) -> None:
        result = run(BOTS, "--connect", self.serve("meadow").address, "--find-capacity", "--bots", "20",
                     "--warmup", "0", "--seconds", "1", "--latency", "100", "--max-p99-ms", "50")
        self.assertRegex(result.stderr, r"\Alair-bots: no level held: at 2 bots, .*missed --max-p99-ms 50")
        self.assertEqual(result.returncode, 1)

    def test_thresholds_set_the_exit_status_and_only_the_missed_one_is_named(self) -> None:
        address = self.serve("meadow").address
        cases = ((LENIENT, 0, r"\A\Z"),
                 (("--max-p99-ms", "50", *LENIENT[2:]), 1, r"\Alair-bots: missed --max-p99-ms 50: .*\n\Z"),
                 ((*LENIENT[:2], "--min-snapshot-rate", "900"), 1,
                  r"\Alair-bots: missed --min-snapshot-rate 900: (?!.*p99).*\n\Z"))
        runs = [self.start(BOTS, "--connect", address, "--bots", "2", "--latency", "100", *LEVEL, *flags)
                for flags, _, _ in cases]
        for bots, (_, status, line) in zip(runs, cases):
            self.assertEqual(bots.wait(), status, bots.stderr())
            self.assertRegex(bots.stderr(), line)

    def test_flags_that_cannot_work_are_refused_with_the_cause(self) -> None:
        address = self.address_with_no_server()
        for flags, cause in ((["--step", "5"], "requires --find-capacity"),
                             (["--find-capacity", "--max-seconds", "12"], "more than one level"),
                             (["--find-capacity", "--profile", "slow"], "walk, play or idle"),
                             (["--find-capacity", "--bots", "40", "--profile", "slow=9,walk=1"],
                              "its first level of 4 has none"),
                             (["--max-p99-ms", "nan"], "nan is not a number from"),
                             (["--profile", "walk=3,fly=1"], 'no profile named "fly"; there are walk')):
            result = run(BOTS, "--connect", address, *flags)
            self.assertIn(cause, result.stderr)
            self.assertEqual((result.returncode, result.stdout), (1, ""))
