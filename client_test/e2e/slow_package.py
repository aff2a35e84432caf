"""`./dev test package`: the .deb, and the client library by FetchContent."""
import os
import re
import shutil
import subprocess
from pathlib import Path

from harness import ROOT, TestCase
from shipped import check_game_builds, check_installation, succeed


class DebTest(TestCase):
    """It is unpacked, which needs no root. `./dev test docker` installs it on a bare system."""

    def setUp(self) -> None:
        [self.deb] = map(str, (ROOT / "build/package").glob("*.deb"))
        self.usr = self.folder() / "usr"
        succeed("dpkg-deb", "--extract", self.deb, str(self.usr.parent))

    def test_the_programs_work(self) -> None:
        check_installation(self, self.usr)

    def test_a_game_finds_the_client_library(self) -> None:
        check_game_builds(self, "find_package(lair REQUIRED)", f"-DCMAKE_PREFIX_PATH={self.usr}")

    def test_it_depends_on_every_library_that_the_programs_name(self) -> None:
        def names(field: str) -> set[str]:
            return {item.split()[0] for item in field.split(",") if item.strip()}

        depends = names(succeed("dpkg-deb", "--field", self.deb, "Depends"))
        headers = succeed("objdump", "--private-headers", *map(str, (self.usr / "bin").iterdir()))
        needed = set(re.findall(r"NEEDED +(\S+)", headers))
        self.assertIn("libc.so.6", needed)
        for library in needed:
            owners = re.findall(r"(?m)^(\S+): ", succeed("dpkg-query", "--search", f"*/{library}"))
            offered = succeed("dpkg-query", "--show", "--showformat=${Package},${Provides},", *owners)
            self.assertTrue(names(offered) & depends, library)
        self.assertEqual([name for name in depends if name.endswith("-dev")], [])

    def test_everybody_may_read_its_files_and_only_root_change_them(self) -> None:
        for line in succeed("dpkg-deb", "--contents", self.deb).splitlines():
            self.assertRegex(line, r"^(-rw-r--r--|[-d]rwxr-xr-x) root/root ")


class FetchContentTest(TestCase):
    def repository_of_the_working_tree(self) -> Path:
        repository = self.folder()
        names = succeed("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
        for name in filter(lambda name: (ROOT / name).is_file(), names.split("\0")):
            (repository / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, repository / name)
        no_settings = {**os.environ, "GIT_CONFIG_GLOBAL": os.devnull}
        for command in "init --initial-branch=main", "add --all", "commit --message=all":
            subprocess.run(["git", "-c", "user.name=test", "-c", "user.email=test", *command.split()],
                           cwd=repository, env=no_settings, check=True, stdout=subprocess.DEVNULL)
        return repository

    def test_it_builds_only_the_client_library_and_needs_only_protobuf(self) -> None:
        build = check_game_builds(self, f"""
            include(FetchContent)
            FetchContent_Declare(lair GIT_REPOSITORY "{self.repository_of_the_working_tree().as_uri()}"
                                 GIT_TAG main)
            FetchContent_MakeAvailable(lair)
            get_property(found GLOBAL PROPERTY PACKAGES_FOUND)
            file(WRITE "${{CMAKE_BINARY_DIR}}/found" "${{found}}")
        """)
        self.assertEqual(set((build / "found").read_text().split(";")) - {"Git", "Threads"}, {"Protobuf"})
        self.assertNotIn("LAIR_NODE", (build / "CMakeCache.txt").read_text())
        self.assertEqual(sorted(path.name for path in build.rglob("*.a")),
                         ["liblair_client.a", "liblair_proto.a", "liblair_wire.a"])
