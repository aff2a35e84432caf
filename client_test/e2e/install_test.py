"""What `cmake --install` gives, after it has been moved."""
from pathlib import Path

from harness import ROOT, TestCase, program
from shipped import check_game_builds, check_installation, succeed


class InstallTest(TestCase):
    def setUp(self) -> None:
        self.build = Path(program("lair")).parents[1]
        first = self.folder() / "first"
        succeed("cmake", "--install", str(self.build), "--prefix", str(first))
        self.prefix = first.rename(first.with_name("moved here"))

    def test_the_programs_find_their_worlds_and_pages(self) -> None:
        if "LAIR_WEB:BOOL=OFF" in (self.build / "CMakeCache.txt").read_text():
            self.skipTest("the pages are not built")
        check_installation(self, self.prefix)

    def test_a_game_finds_the_client_library(self) -> None:
        for file in self.prefix.rglob("*.cmake"):
            self.assertNotIn(f"{ROOT}/", file.read_text(), file)
        check_game_builds(self, "find_package(lair 0.1 REQUIRED)", f"-DCMAKE_PREFIX_PATH={self.prefix}")
