"""No stall hides from lair-bots: not the server's, and not its own."""
import json
import os
import signal
import time
from typing import Any

from harness import Process, TestCase, program, wait_for


class BotsStallTest(TestCase):
    def setUp(self) -> None:
        self.server = self.serve("meadow")
        self.bots = self.start(program("lair-bots"), "--connect", self.server.address, "--bots", "4",
                               "--warmup", "0", "--seconds", "3600", "--max-p99-ms", "400", "--json")
        self.bots.wait_for_stderr("measuring")

    def freeze_for_a_second(self, process: Process) -> None:
        """It stays frozen."""
        self.addCleanup(process.popen.send_signal, signal.SIGCONT)
        process.popen.send_signal(signal.SIGSTOP)
        os.waitpid(process.popen.pid, os.WUNTRACED)
        time.sleep(1)

    def thaw_and_play_on(self, process: Process) -> None:
        process.popen.send_signal(signal.SIGCONT)
        tick = self.server.total("tick")
        wait_for("more ticks", lambda: self.server.total("tick") > tick + 20)

    def report_with_the_stall(self) -> Any:
        report = json.loads(self.bots.stdout())
        self.assertGreater(report["input_latency_ms"]["max"], 900, report)
        # The worst hundredth of a minute's inputs would all have waited longer than this.
        self.assertGreater(report["input_latency_ms"]["p99"], 400, report)
        self.assertEqual(report["missed"], ["max_p99_ms"])
        return report

    def test_a_second_in_which_the_server_stalls_shows_in_the_p99(self) -> None:
        self.freeze_for_a_second(self.server)
        self.thaw_and_play_on(self.server)
        self.bots.stop()
        self.assertEqual(self.report_with_the_stall()["disconnects"], 0)

    def test_inputs_count_that_still_wait_at_the_end(self) -> None:
        self.freeze_for_a_second(self.server)
        self.bots.stop()
        self.report_with_the_stall()

    def test_inputs_count_that_are_lost_with_their_connection(self) -> None:
        self.freeze_for_a_second(self.server)
        self.server.kill()
        self.assertEqual(self.bots.wait(), 1)
        self.assertEqual(self.report_with_the_stall()["disconnects"], 4)

    def test_late_inputs_count_from_when_they_were_due_and_the_bots_take_the_blame(self) -> None:
        self.freeze_for_a_second(self.bots)
        self.thaw_and_play_on(self.bots)
        self.bots.stop()
        self.assertTrue(self.report_with_the_stall()["load_tester"]["bottleneck"])
