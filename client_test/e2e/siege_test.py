"""The siege world on a third-party map, which may be absent."""
import json
import os
from pathlib import Path

from harness import TestCase, program, run


class SiegeTest(TestCase):
    def test_siege_on_a_real_map_runs_clean_under_bots(self) -> None:
        path = Path(os.environ.get("LAIR_TEST_MAPS", ""), "movingai/AR0011SR.map")
        if not path.is_file():
            self.skipTest(f"{path} is missing")
        server = self.serve("siege", "--map", str(path))
        result = run(program("lair-bots"), "--connect", server.address, "--bots", "30", "--warmup", "0",
                     "--seconds", "4", "--json")
        self.assertEqual(result.returncode, 0, result.stderr)
        report = json.loads(result.stdout)
        self.assertEqual((report["joined"], report["disconnects"], report["errors"]), (30, 0, 0))
        self.assertGreaterEqual(report["checksums_verified"], 30)
        self.assertGreater(report["mean_in_view"], 10)
        self.assertEqual(server.stop(), 0)
        self.assertIn("joined 30", server.stderr())
        self.assertNotIn("room_failures", server.stderr())
