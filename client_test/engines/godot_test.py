"""The Godot addon, in real headless Godot. GODOT names the program, and `./dev test engines` sets it."""
import json
import os
import re
import shutil
import signal
import struct
import tempfile
import tomllib
from pathlib import Path

from den import make_token
from harness import ROOT, SECRET, Process, environment, run, wait_for
from loopback import Mock, Relay, self_signed, server_frame
from raw_client import CLOSE, TEXT, ProtocolTestCase, varint

GODOT = os.environ.get("GODOT", "godot")
SOURCE = ROOT / "client_test/godot"
WORLD = str(ROOT / "client_test/engines/world")


def godot_environment(home: Path) -> dict[str, str]:
    """Godot keeps its settings, its logs and a game's guest keys under the home folder."""
    homes = {f"XDG_{kind}_HOME": str(home) for kind in ("CACHE", "CONFIG", "DATA")}
    return {**environment(**homes), "LAIR_GODOT_ROOT": os.environ.get("LAIR_GODOT_ROOT", "")}


def port_of(server, scheme: str) -> int:
    return server.port if scheme == "tcp" else server.http_port


def import_project(project: Path) -> None:
    """What opening it in the editor does. Before that, no `class_name` is known."""
    done = run(GODOT, "--headless", "--path", str(project), "--import", env=godot_environment(project.parent))
    assert done.returncode == 0 and "SCRIPT ERROR" not in done.stderr, done.stderr


class Godot(ProtocolTestCase):
    @classmethod
    def setUpClass(cls) -> None:
        folder = tempfile.TemporaryDirectory(prefix="lair-")
        cls.addClassCleanup(folder.cleanup)
        cls.project = Path(folder.name, "project")
        shutil.copytree(SOURCE, cls.project, ignore=shutil.ignore_patterns(".godot"))
        import_project(cls.project)

    def godot(self, *arguments: str, project=None) -> Process:
        return self.start(GODOT, "--headless", "--path", str(project or self.project), *arguments,
                          env=godot_environment(self.folder()))

    def suite(self, *names: str, **arguments) -> Process:
        words = [f"{key}={value}" for key, value in arguments.items()]
        return self.godot("--script", "tests/run.gd", "--", *names, *words)

    def assert_passes(self, game: Process, errors: str = "ERROR") -> None:
        """A script's error leaves the exit status at 0. By default the engine may log none either."""
        self.assertEqual(game.wait(), 0, game.stderr())
        self.assertNotIn(errors, game.stderr())

    def test_the_vectors(self) -> None:
        self.assert_passes(self.suite("vectors_test", vectors=ROOT / "proto/vectors"))

    def test_the_client(self) -> None:
        self.assert_passes(self.suite("client_test"))

    def test_the_picture(self) -> None:
        self.assert_passes(self.suite("picture_test"))

    def test_the_nodes(self) -> None:
        self.assert_passes(self.suite("nodes_test"))

    def play_a_whole_game(self, scheme: str) -> None:
        data = str(self.folder())
        server = self.serve(WORLD, "--data", data)
        relay = Relay(self, port_of(server, scheme))
        game = self.suite("live", "test_a_whole_game", url=relay.url(scheme, "localhost"))
        game.wait_for_stderr("restart the server")
        relay.target = None
        self.assertEqual(server.stop(), 0)
        server = self.serve(WORLD, "--data", data)
        relay.target = port_of(server, scheme)
        self.assert_passes(game, "SCRIPT ERROR")

    def test_a_whole_game_over_tcp(self) -> None:
        self.play_a_whole_game("tcp")

    def test_a_whole_game_over_websocket(self) -> None:
        self.play_a_whole_game("ws")

    def suffer_mishaps(self, scheme: str) -> None:
        server = self.serve(WORLD, "--data", str(self.folder()), "--silence-seconds", "3",
                            env=environment(LAIR_SECRET=SECRET))
        relay = Relay(self, port_of(server, scheme))
        game = self.suite("live", "test_a_refusal_a_lost_line_a_freeze_and_a_kick", token=make_token(),
                          url=relay.url(scheme))
        game.wait_for_stderr("cut the line")
        relay.cut()
        game.wait_for_stderr("freeze the game")
        game.popen.send_signal(signal.SIGSTOP)
        before = server.stderr().count("silent")
        wait_for("the server to drop it", lambda: server.stderr().count("silent") > before, server.stderr)
        game.popen.send_signal(signal.SIGCONT)
        server.admin("DELETE", "rooms/" + game.wait_for_stderr(r"kick (\S+)\n")[1])
        self.assert_passes(game, "SCRIPT ERROR")

    def test_a_refusal_a_lost_line_a_freeze_and_a_kick_over_tcp(self) -> None:
        self.suffer_mishaps("tcp")

    def test_a_refusal_a_lost_line_a_freeze_and_a_kick_over_websocket(self) -> None:
        self.suffer_mishaps("ws")

    def test_wss_works_with_a_trusted_certificate_and_no_other(self) -> None:
        certificate, tls = self_signed(self.folder())
        url = Relay(self, self.serve(WORLD, "--data", str(self.folder())).http_port, tls).url("wss")
        stranger = self.suite("live", "test_an_unknown_certificate_is_not_trusted", url=url)
        self.assert_passes(stranger, "SCRIPT ERROR")
        self.assertIn("TLS handshake error", stranger.stderr())
        game = self.suite("live", "test_a_spectator_sees_a_player_chat_and_leave", url=url,
                          certificate=certificate)
        self.assert_passes(game)

    def test_bad_input_ends_the_session_with_a_reason(self) -> None:
        def message(**body) -> bytes:
            return self.protocol.ServerMessage(**body).SerializeToString()

        def framed(scheme: str, *messages: bytes) -> bytes:
            return b"".join(varint(len(each)) + each if scheme == "tcp" else server_frame(each)
                            for each in messages)

        def mock(scheme: str, answer: bytes, hangs_up: bool = False) -> str:
            return Mock(self, scheme, [answer], hangs_up).url(scheme)

        welcome = message(welcome={"tick_rate": 20})
        walls = bytes(4096 * 4096 // 8)
        largest = message(welcome={"tick_rate": 20, "map": {"width": 4096, "height": 4096, "walls": walls}})
        kick = message(close={"reason": "REASON_KICKED", "message": "Out."})
        closing = server_frame(struct.pack("!H", 4024) + b"Out.", CLOSE)
        expected = {
            mock("tcp", b"\xff" * 6): "PROTOCOL_ERROR 0 .* too large",
            mock("tcp", varint(1 << 30)): "PROTOCOL_ERROR 0 .* too large",
            mock("ws", struct.pack("!BBQx", 0x82, 127, 1 << 30)): "PROTOCOL_ERROR 0 .* too large",
            mock("ws", server_frame(b"Hello", TEXT)): "PROTOCOL_ERROR 0 .* sent text",
            mock("ws", server_frame(b"", 5)): "PROTOCOL_ERROR 0 .* does not parse",
            mock("tcp", framed("tcp", welcome, kick), hangs_up=True): "CLOSED 24 Out",
            mock("ws", framed("ws", welcome, kick) + closing, hangs_up=True): "CLOSED 24 Out",
        }
        for scheme in "tcp", "ws":
            expected |= {
                mock(scheme, framed(scheme, welcome[:-1])): "PROTOCOL_ERROR 0 .* does not parse",
                mock(scheme, framed(scheme, welcome)[:-1], hangs_up=True): "LOST 0 ",
                mock(scheme, framed(scheme, largest, message(snapshot={"left": [0]}))):
                    f"PROTOCOL_ERROR 0 .* outside the view. {len(walls)}",
                f"{scheme}://{self.address_with_no_server()}/play": "LOST 0 .* cannot be reached",
            }
        game = self.suite("endings", urls=",".join(expected))
        self.assert_passes(game)
        endings = {url: rest for url, *rest in map(json.loads, re.findall(r"^\[.*", game.stdout(), re.M))}
        for url, pattern in expected.items():
            self.assertRegex(" ".join(map(str, endings[url])), pattern, url)

    def test_the_demo_plays_every_shipped_world(self) -> None:
        worlds = tomllib.loads((ROOT / "server/worlds/index.toml").read_text())["playable"]
        server = self.serve("--data", str(self.folder()))
        url = f"ws://127.0.0.1:{server.http_port}/play"
        self.assert_passes(self.suite("demo", url=url, worlds=",".join(worlds)))

    def test_the_quick_start_works_in_an_empty_project(self) -> None:
        server = self.serve(WORLD, "--data", str(self.folder()))
        project = self.folder() / "game"
        shutil.copytree(SOURCE / "addons/lair", project / "addons/lair")
        page = (ROOT / "docs/clients/godot.md").read_text()
        monster, main = re.findall(r"```gdscript\n(.*?)```", page, re.S)
        files = {
            "project.godot": 'config_version=5\n[application]\nrun/main_scene="res://main.tscn"\n',
            "monster.gd": monster,
            "monster.tscn": MONSTER_SCENE,
            "main.gd": main,
            "main.tscn": MAIN_SCENE.replace("PORT", str(server.http_port)),
            "player.gd": PLAYER,
            # A game's own classes may have the names of the protocol's messages and of the addon's enums.
            **{f"{name}.gd": f"class_name {name}\n" for name in
               ("Action", "Cause", "Entity", "Item", "Menu", "Phase", "Reason", "Result", "Role", "Status")},
        }
        for name, text in files.items():
            (project / name).write_text(text)
        import_project(project)
        game = self.godot("--max-fps", "60", project=project)
        lines = ["Playing world", "Here is a rat", "Merchant: Potion", "Thank you.", "A blow of 10"]
        wait_for(str(lines), lambda: all(line in game.stdout() for line in lines) or "ERROR" in game.stderr(),
                 game.stdout)
        self.assertNotIn("ERROR", game.stderr())


MONSTER_SCENE = """[gd_scene format=3]
[ext_resource type="Script" path="res://monster.gd" id="1"]
[node name="Monster" type="Node2D"]
script = ExtResource("1")
"""

MAIN_SCENE = """[gd_scene format=3]
[ext_resource type="Script" path="res://main.gd" id="1"]
[ext_resource type="PackedScene" path="res://monster.tscn" id="2"]
[ext_resource type="Script" path="res://player.gd" id="3"]
[node name="LairGame" type="Node"]
script = ExtResource("1")
url = "ws://127.0.0.1:PORT/play"
scenes = Dictionary[String, PackedScene]({"role:monster": ExtResource("2")})
[node name="Player" type="Node" parent="."]
script = ExtResource("3")
"""

# Stands in for the person at the keyboard, who presses E, walks up to the rat and strikes it.
PLAYER = """extends Node

func _ready():
    var game = get_parent()
    await game.snapshot
    var key = InputEventKey.new()
    key.physical_keycode = KEY_E
    key.pressed = true
    Input.parse_input_event(key)
    await game.notice
    Input.action_press("lair_right")
    while LairGeometry.own_spot(game.view).x < 4.6:
        await game.snapshot
    Input.action_release("lair_right")
    game.hold(0, true)
"""
