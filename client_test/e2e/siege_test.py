"""The siege world on a third-party map, which may be absent."""
import os
from pathlib import Path

from bots import Bots
from harness import TestCase


class SiegeTest(TestCase):
    def test_siege_on_a_real_map_runs_clean_under_bots(self) -> None:
        path = Path(os.environ.get("LAIR_TEST_MAPS", ""), "movingai/AR0011SR.map")
        if not path.is_file():
            self.skipTest(f"{path} is missing")
        server = self.serve("siege", "--map", str(path))
        bots = Bots(self, server.address, 30)
        bots.wait_for_snapshots(60)
        report = bots.finish()
        self.assertGreaterEqual(report["checksums_verified"], 30)
        self.assertGreater(report["mean_in_view"], 10)
        self.assertEqual(server.stop(), 0)
        self.assertIn("joined 30", server.stderr())
        self.assertNotIn("room_failures", server.stderr())
