"""The page of lair-bots --report."""
import re
import socket
from html.parser import HTMLParser
from pathlib import Path
from typing import Optional

from harness import TestCase, program, run

BOTS = program("lair-bots")
PLOTS = {"Bots", "Input latency", "Snapshots", "Bandwidth", "Load on lair-bots"}


class Page(HTMLParser):
    def __init__(self, path: Path) -> None:
        super().__init__()
        self.names: set[str] = set()  # of tags and attributes
        self.plots: set[str] = set()
        self.text = ""
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag: str, attributes: list[tuple[str, Optional[str]]]) -> None:
        self.names |= {tag, *dict(attributes)}
        if tag == "svg":
            self.plots.add(str(dict(attributes)["aria-label"]).removesuffix(" over time"))

    def handle_data(self, data: str) -> None:
        self.text += data


class BotsReportTest(TestCase):
    def test_the_page_has_its_plots_whether_the_metrics_answer_or_not(self) -> None:
        server = self.serve("meadow")
        silent = socket.create_server(("127.0.0.1", 0))
        self.addCleanup(silent.close)
        cases = ((["--metrics", f"127.0.0.1:{server.admin_port}"], "from the buckets|Could not always"),
                 ([], "add --metrics HOST:7781"),
                 (["--metrics", self.address_with_no_server()], "Could not read .*Connection refused"),
                 (["--metrics", f"127.0.0.1:{server.http_port}"], "is this the admin port|no whole answer"),
                 (["--metrics", f"127.0.0.1:{silent.getsockname()[1]}"], "no whole answer|two readings"))
        paths = [self.folder() / "report.html" for _ in cases]
        runs = [self.start(BOTS, "--connect", server.address, "--bots", "2", "--warmup", "0",
                           "--seconds", "7", "--report", str(path), *flags)
                for path, (flags, _) in zip(paths, cases)]
        for bots, path, (_, note) in zip(runs, paths, cases):
            self.assertEqual((bots.wait(), bots.stderr()), (0, ""))
            page = Page(path)
            self.assertEqual(page.plots, PLOTS | {"Server's tick time"} if path is paths[0] else PLOTS)
            self.assertRegex(page.text, note)
            self.assertIn("Lair load test: meadow", page.text)
            self.assertFalse(page.names & {"script", "link", "src", "href"})
            self.assertIsNone(re.search(r"url\(|@import|\bnan\b", path.read_text(encoding="utf-8")))

    def test_a_refused_run_has_a_page_on_which_the_name_of_the_world_stays_text(self) -> None:
        path = self.folder() / "report.html"
        result = run(BOTS, "--connect", self.serve("meadow").address, "--world", "<em>sea</em>",
                     "--report", str(path))
        self.assertEqual(result.returncode, 1)
        page = Page(path)
        self.assertIn("<em>sea</em>", page.text)
        self.assertIn("cannot join", page.text)
        self.assertNotIn("em", page.names)

    def test_an_unwritable_file_is_refused_before_any_connection(self) -> None:
        address, folder = self.address_with_no_server(), self.folder()
        for path, cause in (folder / "no/page.html", "No such file or directory"), (folder, "Is a directory"):
            result = run(BOTS, "--connect", address, "--report", str(path))
            self.assertEqual((result.returncode, result.stderr),
                             (1, f"lair-bots: cannot write {path}: {cause}\n"))

    def test_a_run_that_cannot_connect_leaves_the_file_as_it_was(self) -> None:
        address, folder = self.address_with_no_server(), self.folder()
        (folder / "old.html").write_text("kept")
        for name in "old.html", "new.html":
            result = run(BOTS, "--connect", address, "--report", str(folder / name))
            self.assertIn("cannot connect", result.stderr)
        self.assertEqual({path.name: path.read_text() for path in folder.iterdir()}, {"old.html": "kept"})
