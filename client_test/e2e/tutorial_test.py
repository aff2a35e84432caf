"""Follows docs/games/tutorial.md as a reader does: saves its files, makes its edits and runs its commands."""
import re
from pathlib import Path

from harness import ROOT, TestCase, program, run

# A fenced block, and the paragraph that leads up to it.
BLOCK = re.compile(r"((?:^[^\n`].*\n)*)\n```(\w+)\n((?s:.*?))^```$", re.MULTILINE)
# What the page says to replace, and where that is in the file.
PARTS = {"`include` line": r"(?m)^include = .*\n", "`</objectgroup>` line": r"(?m)^ </objectgroup>\n"}


class TutorialTest(TestCase):
    def run_commands(self, folder: Path, session: str) -> None:
        for step in re.split(r"(?m)^\$ ", session)[1:]:
            command, _, shown = step.partition("\n")
            name, *arguments = command.split()
            result = run(program(name), *arguments, cwd=folder)
            self.assertEqual((result.returncode, result.stderr), (0, ""), command + "\n" + result.stdout)
            if shown:
                self.assertEqual(result.stdout, shown, command)

    def edit(self, folder: Path, instruction: str, text: str) -> None:
        file = folder / re.findall(r"`(den/[^`]+)`:$", instruction)[0]
        for part, pattern in PARTS.items():
            if part in instruction:
                text, count = re.subn(pattern, text, file.read_text(encoding="utf-8"))
                self.assertEqual(count, 1, instruction)
        file.write_text(text, encoding="utf-8")

    def follow_the_page(self) -> Path:
        folder = self.folder()
        page = (ROOT / "docs/games/tutorial.md").read_text(encoding="utf-8")
        blocks = BLOCK.findall(page)
        self.assertEqual(2 * len(blocks), page.count("```"))
        for paragraph, language, text in blocks:
            if language == "console":
                self.run_commands(folder, text)
            else:
                self.edit(folder, " ".join(paragraph.split()), text)
        return folder / "den"

    def test_every_step_gives_what_the_page_shows_and_the_result_can_be_played(self) -> None:
        server = self.serve(str(self.follow_the_page()))
        self.assertIn("hosting den: 26 x 16 cells, 4 monsters", server.stderr())
        bots = run(program("lair-bots"), "--connect", server.address, "--bots", "1", "--seconds", "1",
                   "--warmup", "0")
        self.assertEqual(bots.returncode, 0, bots.stderr)

    def test_a_puffball_that_bursts_hurts_and_scores_nothing(self) -> None:
        world = self.follow_the_page()
        with (world / "tests/puffball.toml").open("a", encoding="utf-8") as tests:
            tests.write('[[test]]\nname = "It bursts"\nsteps = [{ expect = "ann", health = 60, within = 4 },'
                        '{ expect = "ann", stats.score = 0, for = 1 }]\n')
        self.run_commands(world, "$ lair test .\n")

    def test_a_tougher_puffball_fails_its_test(self) -> None:
        world = self.follow_the_page()
        file = world / "puffball.toml"
        tougher = file.read_text(encoding="utf-8").replace("health = 30", "health = 50")
        file.write_text(tougher, encoding="utf-8")
        result = run(program("lair"), "test", str(world))
        self.assertEqual(result.returncode, 1)
        self.assertRegex(result.stdout, r"FAIL +Killing it in time(?s:.*)roll -> swell +target_distance \(")
