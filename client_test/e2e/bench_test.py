"""`./dev bench`: the arithmetic of its table, and a tiny real run. No test here depends on a speed."""
import json
import math
import os
import sys
import tempfile
import unittest
from pathlib import Path

from harness import ROOT, environment, program, run

BENCH = ROOT / "client_test/bench"
sys.path.insert(0, str(BENCH))

import lasting  # noqa: E402
import printing  # noqa: E402
import sizing  # noqa: E402
from figures import Measurement, Span, quantile  # noqa: E402
from offline import PATH_MAPS, check_lengths  # noqa: E402
from processes import Failure, Unavailable  # noqa: E402
from rows import all_rows  # noqa: E402
from table import Target, batches, plan, work_out  # noqa: E402

ROWS = {row.name: row for row in all_rows(Path("maps"))}


def result(row, index, **runs):
    """Of a line of a real row, had its measurements given these runs."""
    taken = {Measurement(name.replace("_", "-"), None): own for name, own in runs.items()}
    return work_out(row, ROWS[row].lines[index], taken)


def cpu(*values):
    return [{"cpu_ms_per_tick": value} for value in values]


class Arithmetic(unittest.TestCase):
    def test_the_ratio_is_the_median_of_each_runs_own(self):
        line = result("crowd", 0, crowd=cpu(6, 9, 8), floor_500=cpu(4, 6, 2))
        self.assertEqual(printing.cells(line)[2:],
                         ("8.00", "floor 4.00", "1.50 x", "at most 1.4 x", "MISSED"))
        self.assertEqual(result("crowd", 0, crowd=cpu(5.5), floor_500=cpu(4)).verdict, "met")

    def test_a_yardstick_that_ran_once_serves_every_run(self):
        line = result("colyseus", 0, crowd=cpu(5, 10, 20), colyseus_schema=cpu(150))
        self.assertEqual(printing.cells(line)[4:], ("15.00 x better", "", ""))

    def test_bytes_are_compared_at_the_full_tick_rate(self):
        line = result("coarse", 0, coarse=[{"down_bytes_per_client_per_tick": 60}],
                      colyseus_schema=[{"down_bytes_per_client_per_tick": 420, "ticks_per_s": 7}])
        self.assertEqual((line.figure.low, line.yardstick.low, line.verdict), (1200, 8400, "met"))

    def test_a_quantile_is_the_bucket_that_holds_it(self):
        counts = {1: 0, 5: 50, 10: 99, 25: 99, math.inf: 100}
        self.assertEqual([quantile(counts, share) for share in (0.5, 0.51, 0.99, 1)],
                         [(1, 5), (5, 10), (5, 10), (25, math.inf)])

    def test_buckets_decide_only_what_holds_for_all_of_their_values(self):
        for p99, verdict in (((10, 15), "met"), ((15, 25), "UNDECIDED"), ((20, 25), "MISSED"),
                             ((25, math.inf), "MISSED")):
            runs = [{"tick_median_ms": Span(7.5, 10), "tick_p99_ms": Span(*p99)}]
            self.assertEqual(result("siege", 1, siege=runs).verdict, verdict, p99)

    def test_only_under_excludes_the_limit(self):
        for relation, verdict in (("at most", "met"), ("at least", "met"), ("under", "MISSED")):
            self.assertEqual(Target(relation, 2).verdict(Span(2, 2)), verdict)

    def test_the_journal_is_not_judged_without_a_checkpoint(self):
        for checkpoints, verdict in ((0, "SKIPPED"), (1, "met")):
            journal = [{"cpu_ms_per_tick": 10.5, "checkpoints": checkpoints}]
            self.assertEqual(result("journal", 0, journal=journal, crowd=cpu(10)).verdict, verdict)

    def test_the_store_and_empty_maps_are_held_against_the_same_world_without_them(self):
        self.assertEqual(result("lasting", 1, lasting=cpu(11.1), unstored=cpu(10)).verdict, "MISSED")
        self.assertEqual(result("empty", 0, maps_150=cpu(10.4), maps_10=cpu(10)).verdict, "met")
        self.assertEqual(result("loading", 0, loading=[{"check_ms": 900, "maps_ms": 400}]).verdict, "MISSED")

    def test_the_settled_maps_are_the_same_beside_empty_ones_and_lead_to_none_of_those(self):
        few, many = lasting.World(10, settled=10), lasting.World(150, settled=10)
        for index in range(10):
            self.assertEqual(lasting.map_text(few, index), lasting.map_text(many, index))
        self.assertNotIn("lair_start", lasting.map_text(many, 10))

    def test_a_missing_yardstick_keeps_the_figure_and_gives_the_reason(self):
        line = result("colyseus", 0, crowd=cpu(8), colyseus_schema=Unavailable("no npm"))
        self.assertEqual(printing.as_markdown([line], {}).splitlines()[2:], [
            "| colyseus | CPU, ms a tick | 8.00 | Colyseus |  |  | SKIPPED |", "",
            "colyseus: SKIPPED: no npm"])

    def test_a_fleet_is_sized_in_whole_rooms_and_only_from_a_load_that_was_held(self):
        figures = {"players": 500, "cpu_ms_per_tick": 10.1, "ticks_per_s": 20, "peak_rss_mb": 25.6,
                   "down_bytes_per_client_per_tick": 125}
        self.assertEqual(sizing.cells("crowd", [figures])[3:], ("1,500", "67", "5.0", "2.0"))
        self.assertEqual(sizing.cells("crowd", [{**figures, "ticks_per_s": 19}])[3], "not held")

    def test_rows_share_a_measurement_and_the_journal_follows_its_yardstick(self):
        plans = [plan(batch) for batch in batches(list(ROWS.values()))]
        names = [measurement.name for own in plans for measurement in own]
        self.assertEqual(len(names), len(set(names)))
        self.assertEqual([(measurement.name, measurement.seconds) for measurement in plans[0][-3:]],
                         [("floor-500", 5), ("crowd", 30), ("journal", 30)])


@unittest.skipUnless({0, 1} <= os.sched_getaffinity(0), "needs cores 0 and 1")
class Running(unittest.TestCase):
    def setUp(self):
        self.maps = Path(self.enterContext(tempfile.TemporaryDirectory()), "movingai")
        self.maps.mkdir()

    def bench(self, *arguments, **variables):
        return run(sys.executable, "-B", str(BENCH / "run.py"), "--bin", program(""), "--runs", "1",
                   *arguments, env=environment(LAIR_TEST_MAPS=str(self.maps.parent), **variables))

    def rows_of(self, done):
        return {row["name"]: row for row in map(json.loads, done.stdout.splitlines())}

    def write_maps(self, length):
        for name in PATH_MAPS:
            rows = "".join("." * 64 + "\n" for _ in range(64))
            (self.maps / f"{name}.map").write_text(f"type octile\nheight 64\nwidth 64\nmap\n{rows}")
            query = f"0\t{name}.map\t64\t64\t0\t0\t63\t0\t{length}\n"
            (self.maps / f"{name}.map.scen").write_text("version 1\n" + query * 100)

    def test_a_tiny_run_gives_figures_and_skips_what_lacks_its_map(self):
        done = self.bench("crowd", "siege", "replay", "--bots", "4", "--seconds", "1", "--warmup", "1",
                          "--json")
        self.assertEqual(done.returncode, 0, done.stderr)
        rows = self.rows_of(done)
        crowd, floor = rows["crowd"]["runs"]["crowd"][0], rows["crowd"]["runs"]["floor-4"][0]
        self.assertEqual(crowd["monsters"], 10000)
        ratio = crowd["cpu_ms_per_tick"] / floor["cpu_ms_per_tick"]
        self.assertAlmostEqual(rows["crowd"]["lines"][0]["ratio"], ratio, delta=ratio / 50)
        self.assertEqual(rows["siege"]["lines"][0]["verdict"], "SKIPPED")
        self.assertIn("AR0011SR.map is missing", rows["siege"]["lines"][0]["reason"])
        size, speed = rows["replay"]["lines"]
        self.assertEqual((size["verdict"], speed["yardstick"]), ("met", 600))

    def test_the_rows_of_many_maps_make_their_own_world(self):
        done = self.bench("lasting", "loading", "empty", "--bots", "2", "--seconds", "1", "--warmup", "1",
                          "--json")
        self.assertEqual(done.returncode, 0, done.stderr)
        runs = {name: own[0] for row in self.rows_of(done).values() for name, own in row["runs"].items()}
        self.assertEqual((runs["unstored"]["saves_per_s"], runs["lasting"]["players"]), (0, 2))
        self.assertEqual((runs["maps-10"]["monsters"], runs["maps-150"]["monsters"]), (660, 9900))
        self.assertGreater(min(runs["loading"].values()), 0)

    def test_a_reload_is_watched_from_another_room(self):
        done = self.bench("reload", "--bots", "2", "--seconds", "1", "--warmup", "1", "--json")
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertGreater(self.rows_of(done)["reload"]["runs"]["reload"][0]["neighbour_gap_ms"], 0)

    def test_colyseus_is_skipped_without_npm(self):
        done = self.bench("coarse", "--bots", "1", "--seconds", "1", "--warmup", "1", "--markdown",
                          PATH=str(self.maps), XDG_CACHE_HOME=str(self.maps))
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertIn("coarse: SKIPPED: Colyseus needs npm", done.stdout)

    def test_a_failed_row_does_not_lose_the_next(self):
        self.write_maps(length=63)
        (self.maps / "AR0011SR.txt").write_text("")
        done = self.bench("siege", "path", "--map", str(self.maps / "AR0011SR.txt"), "--bots", "1",
                          "--seconds", "1", "--json")
        self.assertEqual(done.returncode, 1, done.stderr)
        rows = self.rows_of(done)
        self.assertEqual(rows["siege"]["lines"][0]["verdict"], "FAILED")
        self.assertIn("lair ended early", rows["siege"]["lines"][0]["reason"])
        self.assertGreater(rows["path"]["lines"][0]["yardstick"], 0)

    def test_a_wrong_path_gives_no_figure(self):
        self.write_maps(length=62)
        done = self.bench("path")
        self.assertEqual(done.returncode, 1)
        self.assertIn("path: FAILED: lair-astar failed", done.stdout)
        with self.assertRaisesRegex(Failure, "wrong"):
            check_lengths(self.maps / "den520d.map.scen", [63] * 100, no_path=0)

    def test_a_wrong_command_line_is_explained(self):
        for arguments, cause in ((["mob"], "there is no row 'mob'"), (["--runs", "x"], "a whole number"),
                                 (["--map", "nowhere"], "is not a file"),
                                 (["--seconds", "301"], "at most 300")):
            done = self.bench(*arguments)
            self.assertEqual((done.returncode, done.stdout), (2, ""))
            self.assertIn(cause, done.stderr)
