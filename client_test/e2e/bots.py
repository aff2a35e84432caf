"""lair-bots that play until the test has seen enough, however long the machine takes over that."""
import json
from collections import Counter
from typing import Any

from harness import TestCase, program, wait_for


class Bots:
    def __init__(self, test: TestCase, address: str, count: int, *arguments: str) -> None:
        self._test, self._count = test, count
        self._log = test.folder() / "scores"
        self._log.touch()
        self._process = test.start(program("lair-bots"), "--connect", address, "--bots", str(count),
                                   "--warmup", "0", "--seconds", "3600", "--json",
                                   "--score-log", str(self._log), *arguments)
        self._process.wait_for_stderr("measuring")

    def _snapshots(self) -> list[tuple[str, int]]:
        """For each snapshot so far, its bot and the number of Welcomes that the bot had had."""
        lines = map(str.split, self._log.read_text().split("\n")[:-1])
        return [(bot, int(welcomes)) for bot, welcomes, *_ in lines]

    def wait_for_snapshots(self, count: int) -> None:
        """Until each bot has had so many more."""
        start = len(self._snapshots())

        def have_them() -> bool:
            by_bot = Counter(bot for bot, _ in self._snapshots()[start:])
            return sum(had >= count for had in by_bot.values()) == self._count

        wait_for(f"{count} snapshots for each bot", have_them, self._process.stderr)

    def wait_for_welcomes(self, count: int, bots: int | None = None) -> None:
        """Until each bot, or that number of them, has had so many in all."""
        def have_them() -> bool:
            return len({bot for bot, had in self._snapshots() if had >= count}) >= (bots or self._count)

        wait_for(f"{count} Welcomes for each bot", have_them, self._process.stderr)

    def finish(self) -> Any:
        """Stops the bots, which must have had no trouble, and returns their report."""
        self._test.assertEqual((self._process.stop(), self._process.stderr()),
                               (1, "measuring\nlair-bots: stopped by a signal\n"))
        report = json.loads(self._process.stdout())
        self._test.assertEqual((report["joined"], report["disconnects"], report["errors"]),
                               (self._count, 0, 0))
        return report
