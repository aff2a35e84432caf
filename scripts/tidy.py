"""Runs clang-tidy on a module at a time, and remembers what passed.

Nearly all of clang-tidy's time goes on library headers. Joining a module's files into one translation unit
pays for them once.
"""

import hashlib
import json
import os
import re
import shlex
import subprocess
import tempfile
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

from sources import files_under, find_header, includes_of, is_test, module_of

CLANG_TIDY = "clang-tidy-19"

# The analyzer follows paths through included source files only under a main file with this name.
UNIT_FILE = "UnifiedSource.cpp"

# The default of 225,000 steps a function is mostly spent inside the standard library.
ANALYZER_LIMIT = ("-Xclang", "-analyzer-config", "-Xclang", "max-nodes=30000")


@dataclass(frozen=True)
class Unit:
    module: str
    tests: bool
    flags: tuple[str, ...]
    sources: tuple[Path, ...]
    headers: tuple[Path, ...] = ()

    def halves(self) -> list["Unit"]:
        middle = len(self.sources) // 2
        first = replace(self, sources=self.sources[:middle])
        return [first, replace(self, sources=self.sources[middle:], headers=())]


def compile_flags(build: Path) -> dict[Path, tuple[str, ...]]:
    """What each source file is compiled with, less the warnings: those are the compiler's job."""
    flags = {}
    for entry in json.loads((build / "compile_commands.json").read_text(encoding="utf-8")):
        words = shlex.split(entry["command"])
        # Assertions tell the analyzer what cannot happen, so they stay on.
        kept = [word for word in words[1:words.index("-o")] if not word.startswith(("-W", "-DNDEBUG"))]
        flags[Path(entry["file"]).resolve()] = tuple(kept)
    return flags


def units_of(root: Path, module: str, flags: dict[Path, tuple[str, ...]]) -> list[Unit]:
    files = files_under([root / module])
    units = []
    for tests in (False, True):
        own = [path for path in files if is_test(path) == tests]
        groups = defaultdict(list)
        for path in own:
            if path in flags:
                groups[flags[path]].append(path)
        # The largest group also takes the headers, in case some are included only by other modules.
        headers = tuple(path for path in own if path.suffix == ".h")
        for group_flags, sources in sorted(groups.items(), key=lambda group: -len(group[1])):
            units.append(Unit(module, tests, group_flags, tuple(sources), headers))
            headers = ()
    return units


class Tidy:
    """`build` is a configured build folder inside the checkout `root`."""

    def __init__(self, root: Path, build: Path, cache: Path) -> None:
        self.root = root
        self.build = build
        self.cache = cache
        self.version = subprocess.check_output([CLANG_TIDY, "--version"], text=True).splitlines()[0]

    def check(self, files: list[Path], jobs: int) -> list[str]:
        """The findings in every module that one of the C++ files belongs to."""
        flags = compile_flags(self.build)
        findings = [
            f"{path.relative_to(self.root)}:1: error: no CMake target compiles this file"
            for path in files
            if path.suffix == ".cpp" and path not in flags
        ]
        modules = sorted({module_of(self.root, path) for path in files})
        units = [unit for module in modules for unit in units_of(self.root, module, flags)]
        # The longest first, so that no core waits at the end.
        units.sort(key=lambda unit: -sum(path.stat().st_size for path in unit.sources))
        self.cache.mkdir(parents=True, exist_ok=True)
        with ThreadPoolExecutor(jobs) as pool:
            return findings + [text for texts in pool.map(self.check_unit, units) for text in texts]

    def check_unit(self, unit: Unit) -> list[str]:
        passed = self.cache / self.key(unit)
        if passed.exists():
            return []
        began = time.monotonic()
        result = self.run(unit)
        name = f"{unit.module}{' tests' if unit.tests else ''} ({len(unit.sources)} files)"
        print(f"  {name}: {time.monotonic() - began:.0f} s", flush=True)
        findings = [] if result.returncode == 0 else [result.stdout.strip() or f"{name}: clang-tidy failed"]
        # Two files may each have a private name that the other has too.
        clash = re.search(r".*\[clang-diagnostic-error\]", result.stdout)
        if clash and len(unit.sources) > 1:
            print(f"  {name} do not compile as one, so they take longer: {clash[0]}", flush=True)
            findings = [text for half in unit.halves() for text in self.check_unit(half)]
        # A file that was saved during the run may not be the one that was read.
        if not findings and passed.name == self.key(unit):
            passed.touch()
        return findings

    def options(self, unit: Unit) -> list[str]:
        options = ["--quiet"]
        if unit.tests:
            # Tests run under the sanitizers, and each assertion doubles the paths to analyze.
            options.append("--checks=-clang-analyzer-*")
        return [*options, f"--header-filter=/{unit.module}/", "--", *unit.flags, *ANALYZER_LIMIT]

    def run(self, unit: Unit) -> subprocess.CompletedProcess[str]:
        # Inside the checkout, clang-tidy finds .clang-tidy by itself. Naming the file would also apply the
        # naming rules to every system header, which doubles the time.
        with tempfile.TemporaryDirectory(dir=self.build) as folder:
            main = Path(folder, UNIT_FILE)
            lines = [f'#include "{path}"  // NOLINT\n' for path in unit.sources + unit.headers]
            main.write_text("".join(lines), encoding="utf-8")
            command = [CLANG_TIDY, str(main), *self.options(unit)]
            return subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)

    def key(self, unit: Unit) -> str:
        """A digest of what the verdict depends on, the same wherever the checkout is."""
        parts = [self.version, *self.options(unit), *map(str, unit.sources + unit.headers)]
        for path in [self.root / ".clang-tidy", *self.files_read(unit)]:
            parts += [str(path), path.read_text(encoding="utf-8")]
        text = "\0".join(parts).replace(str(self.root), "")
        return hashlib.sha256(text.encode()).hexdigest()

    def files_read(self, unit: Unit) -> list[Path]:
        """The unit's files and every header of the project, written or generated, that they reach."""
        folders = [Path(flag.removeprefix("-I")) for flag in unit.flags if flag.startswith(("-I", "/"))]
        folders = [path for path in folders if path.is_relative_to(self.root)]
        found = list(unit.sources + unit.headers)
        for path in found:
            for _, name in includes_of(path):
                header = find_header(name, [path.parent, *folders])
                if header and header not in found:
                    found.append(header)
        return found


def default_cache() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "lair", "tidy")
