"""The examples, run as the manual says, against a real server."""
import os
import re
import subprocess
import sys

from harness import ROOT, TestCase, program, run, wait_for
from hosted import Hosted


class ExamplesTest(TestCase):
    def run_python_example(self, address: str) -> "subprocess.CompletedProcess[str]":
        return run(sys.executable, str(ROOT / "client_test/examples/walk.py"), address,
                   env={**os.environ, "PYTHONPATH": str(self.python_protocol())})

    def test_the_python_example_walks_and_agrees_with_the_server(self) -> None:
        # A dense crowd, so that entities enter, turn, change state and leave all the time.
        server = self.serve("crowd", "--set", "size=96", "--set", "monsters=400")
        result = self.run_python_example(server.address)
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        self.assertEqual(result.stdout.count("checksum ok"), 4)
        self.assertGreater(len(set(re.findall("'python' at (.*)", result.stdout))), 1, result.stdout)

    def test_the_python_example_says_when_there_is_no_server(self) -> None:
        result = self.run_python_example(self.address_with_no_server())
        self.assertRegex(result.stderr, r"\Awalk.py: .*refused\n\Z")
        self.assertEqual(result.returncode, 1)

    def test_the_cpp_example_lists_what_it_sees(self) -> None:
        result = run(program("lair-example"), self.serve("meadow").address)
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        self.assertRegex(result.stdout, r"wolf#\d+ at ")

    def test_both_examples_give_up_their_seats(self) -> None:
        hosted = Hosted(self)
        self.assertEqual(self.run_python_example(hosted.address).returncode, 0)
        self.assertEqual(run(program("lair-example"), hosted.address).returncode, 0)
        wait_for("the seats to be free", lambda: hosted.total("seats") == 0)
