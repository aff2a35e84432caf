"""The README's monster loads in a new world, and does what the README says."""
import re

from harness import ROOT, TestCase, program, run

BEHAVIOUR_TEST = '''
[[test]]
name = "The boar grazes, charges and flees"
players = ["ann"]
legend.b = "boar"
seeds = 5
map = """
############################################################
#@............................b............................#
############################################################
"""
steps = [
  { expect = "boar", state = "graze", for = 1 },
  { put = "ann", at = "boar", offset = [-6, 0] },
  { expect = "ann", health = "< 100", within = 4 },
  { hurt = "boar", damage = 60, by = "ann" },
  { expect = "boar", distance = "> 8", from = "ann", within = 3 },
  { hurt = "boar", damage = 20, by = "ann" },
  { expect = "boar", gone = true, within = 2 },
]
'''


class ReadmeTest(TestCase):
    def lair(self, *arguments: str) -> str:
        result = run(program("lair"), *arguments)
        self.assertEqual((result.returncode, result.stderr), (0, ""), result.stdout)
        return result.stdout

    def test_the_monster_takes_ten_lines_and_works_in_a_new_world(self) -> None:
        readme = (ROOT / "README.md").read_text(encoding="utf-8")
        [monster] = re.findall(r"(?ms)^```toml\n(.*?)^```$", readme)
        self.assertEqual(len(monster.splitlines()), 10)

        world = self.folder() / "den"
        self.lair("new", str(world))
        with (world / "world.toml").open("a", encoding="utf-8") as file:
            file.write(monster)
        self.assertRegex(self.lair("check", str(world)), r"(?m)^ +1 boar$")

        (world / "tests/boar.toml").write_text(BEHAVIOUR_TEST, encoding="utf-8")
        self.assertIn("ok    The boar grazes, charges and flees\n", self.lair("test", str(world)))
