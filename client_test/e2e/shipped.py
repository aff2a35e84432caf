"""What the tests of the packages and of docker/ share."""
import json
import os
import re
import shutil
import socket
import subprocess
import unittest
import urllib.request
from pathlib import Path
from typing import Any

from harness import DEADLINE_SECONDS, FREE_PORTS, ROOT, TestCase, program, run

DOCKER = ROOT / "docker"
BUILD_SECONDS = 3600


def tool(name: str) -> str:
    """`./dev test` provides them. Only outside CI is a missing one a reason to skip."""
    if found := shutil.which(name):
        return found
    raise (AssertionError if os.environ.get("CI") == "true" else unittest.SkipTest)(f"{name} is missing")


def succeed(*command: str, seconds: float = DEADLINE_SECONDS, **options: Any) -> str:
    """Returns the command's output, and shows all of it if the command fails."""
    result = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=seconds,
                            **{"input": "", **options})
    assert result.returncode == 0, f"{command} exited {result.returncode}\n{result.stdout}{result.stderr}"
    return str(result.stdout)


def download(url: str, *handlers: urllib.request.BaseHandler) -> str:
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}), *handlers)
    with direct.open(url, timeout=DEADLINE_SECONDS) as response:
        return str(response.read().decode())


def reserve_port(test: TestCase) -> int:
    """A port that a program may listen on, and that no other test can be given."""
    holder = socket.socket()
    test.addCleanup(holder.close)
    holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    holder.bind(("127.0.0.1", 0))
    return int(holder.getsockname()[1])


def edited(file: Path, replacements: dict[str, str]) -> str:
    text = file.read_text()
    for old, new in replacements.items():
        assert old in text, f"{file} no longer has {old!r}"
        text = text.replace(old, new)
    return text


def serve_settings() -> dict[str, tuple[str, str]]:
    """For each variable in `lair serve --help`, its flag and its default."""
    entries = re.split(r"\n  (?=\S)", run(program("lair"), "serve", "--help").stdout)
    settings = {}
    for entry in entries:
        # A default is "--port UINT=7777" or "--port UINT [7777]", by the version of CLI11.
        if variable := re.search(r"\(Env:(\w+)\)", entry):
            usage = entry[:variable.start()].replace("[WORLD:]VAR=VALUE", "")
            default = re.search(r"=\S+| \[\S+\]", usage)
            settings[variable[1]] = usage.split()[0], default[0].strip("= []{}") if default else ""
    return settings


def play_with_bots(test: TestCase, bots: str, address: str) -> None:
    report = json.loads(succeed(bots, "--connect", address, "--profile", "play", "--bots", "4", "--warmup",
                                "0", "--seconds", "1", "--json", cwd=test.folder()))
    test.assertEqual((report["joined"], report["errors"]), (4, 0))


def check_installation(test: TestCase, prefix: Path) -> None:
    """Uses the programs and the files under `prefix`, from another folder."""
    test.assertEqual([path for path in prefix.rglob("*") if path.is_symlink()], [])
    lair, share, elsewhere = str(prefix / "bin/lair"), prefix / "share/lair", test.folder()
    succeed(lair, "new", "den", cwd=elsewhere)
    succeed(lair, "test", "den", cwd=elsewhere)
    succeed(str(prefix / "bin/lair-play"), "--help", cwd=elsewhere)
    succeed("protoc", "-I", str(share / "proto"), "--python_out=.", "lair/v1/protocol.proto", cwd=elsewhere)

    # These changes show that it reads the installed files, and not the checkout's.
    (share / "worlds/keep").rename(share / "worlds/fort")
    index, page = share / "worlds/index.toml", share / "web/index.html"
    index.write_text(edited(index, {'"keep"': '"fort"'}))
    page.write_text(edited(page, {"<title>": "<title>Installed "}))
    server = test.start(lair, "serve", *FREE_PORTS, cwd=elsewhere)
    play_with_bots(test, str(prefix / "bin/lair-bots"), server.wait_for_stderr(r"listening on (\S+)\n")[1])
    server.wait_for_stderr("joined fort")
    url = server.wait_for_stderr(r"play at (\S+)\n")[1]
    test.assertIn("<title>Installed ", download(url))
    test.assertTrue(download(url + "game.js"))
    test.assertEqual(server.stop(), 0)


def check_game_builds(test: TestCase, get_lair: str, *cmake_arguments: str) -> Path:
    """Builds walk.cpp as a project of its own, after the CMake lines `get_lair`, and plays with it."""
    source, build = test.folder(), test.folder()
    headers = sorted(f"lair/{path.parent.name}/{path.name}" for folder in ("client_test/client", "proto/wire")
                     for path in (ROOT / folder).glob("*.h") if not path.name.startswith("test_"))
    # The game has headers of its own with the names that Lair's have in the checkout.
    for header in headers:
        own = source / "include" / header.removeprefix("lair/")
        own.parent.mkdir(parents=True, exist_ok=True)
        own.write_text("#error a header of the game was taken for one of Lair's\n")
    (source / "game.cpp").write_text(
        "".join(f"#include <{header}>\n" for header in headers)
        + edited(ROOT / "client_test/examples/walk.cpp", {'"client/': '"lair/client/'}))
    (source / "CMakeLists.txt").write_text(f"""
        cmake_minimum_required(VERSION 3.25)
        project(game CXX)
        {get_lair}
        add_executable(game game.cpp)
        target_include_directories(game PRIVATE include)
        target_link_libraries(game PRIVATE lair::client)
    """)
    succeed("cmake", "-G", "Ninja", "-S", str(source), "-B", str(build), *cmake_arguments,
            seconds=BUILD_SECONDS)
    succeed("cmake", "--build", str(build), "--parallel", os.environ.get("LAIR_JOBS", "2"),
            seconds=BUILD_SECONDS)
    test.assertRegex(succeed(str(build / "game"), test.serve("meadow").address), r"wolf#\d+ at ")
    return build
