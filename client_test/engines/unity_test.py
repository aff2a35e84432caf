"""The Unity package's files, and its WebGL socket under Node. csharp_test.py compiles the layer."""
import json
import re
import subprocess
import sys

from den import PATIENCE
from harness import ROOT, TestCase, environment, run, wait_for
from loopback import Mock, server_frame
from raw_client import TEXT, ProtocolTestCase

sys.path.append(str(ROOT / "client_test/codegen"))
from unity_meta import PACKAGE, assets  # noqa: E402

# Games' scenes and prefabs refer to these.
PUBLISHED_IDS = {
    "LairCamera.cs": "3638b9b39b564cd99ce075f7a7e65a6e",
    "LairClient.cs": "342279356c4c415eac66f5bce4f0ad32",
    "LairEntity.cs": "c3bf311d69e2482ea63131fe2fe42fc2",
    "LairSpawner.cs": "1dc8755d67164ab19af7534b589e8e2f",
}


class Package(TestCase):
    def test_each_asset_has_a_meta_with_an_id_of_its_own(self):
        metas = sorted(PACKAGE.rglob("*.meta"))
        self.assertEqual(metas, sorted(path.with_name(f"{path.name}.meta") for path in assets()),
                         "run client_test/codegen/unity_meta.py, and remove the .meta of what is gone")
        ids = {meta.stem: re.search(r"^guid: ([0-9a-f]{32})$", meta.read_text(), re.M)[1] for meta in metas}
        self.assertEqual(len(set(ids.values())), len(metas))
        self.assertEqual({name: ids[name] for name in PUBLISHED_IDS}, PUBLISHED_IDS)

    def test_it_holds_only_source(self):
        others = {path for path in PACKAGE.rglob("*") if path.suffix != ".meta"} - set(assets())
        self.assertEqual({str(path.relative_to(PACKAGE)) for path in others},
                         {"Samples~", "DotNet~", "DotNet~/Lair.csproj"})
        self.assertEqual({path.suffix for path in assets()}, {"", ".asmdef", ".cs", ".jslib", ".json"})

    def test_each_script_is_in_an_assembly_and_turns_nullable_on_itself(self):
        core, layer = (json.loads((PACKAGE / "Runtime" / name).read_text())
                       for name in ("Core/Lair.asmdef", "Unity/Lair.Unity.asmdef"))
        self.assertEqual((core["noEngineReferences"], layer["references"]), (True, [core["name"]]))
        for script in PACKAGE.rglob("*.cs"):
            self.assertRegex(str(script.relative_to(PACKAGE)), "^(Runtime/(Core|Unity)|Samples~)/")
            self.assertIn("#nullable enable\n", script.read_text(), script)

    def test_the_manifest_has_the_projects_version_and_its_sample(self):
        manifest = json.loads((PACKAGE / "package.json").read_text())
        library = json.loads((ROOT / "client_test/web/lib/package.json").read_text())
        self.assertEqual(manifest["version"], library["version"])
        self.assertEqual([PACKAGE / sample["path"] for sample in manifest["samples"]],
                         [path for path in (PACKAGE / "Samples~").iterdir() if path.is_dir()])

    def test_the_quick_starts_script_is_one_that_is_compiled(self):
        script = (ROOT / "client_test/engines/csharp/UnityLayer/Steering.cs").read_text()
        self.assertIn(f"```csharp\n{script}```", (ROOT / "docs/clients/unity.md").read_text(encoding="utf-8"))

    def test_the_webgl_socket_imports_what_the_plugin_has(self):
        def signatures(pattern, name):
            found = re.findall(pattern, (PACKAGE / "Runtime" / name).read_text())
            return {function: re.findall(r"(\w+)(?:,|$)", parameters) for function, parameters in found}

        imported = signatures(r"extern \w+ (\w+)\((.*)\);", "Core/Sockets/WebGlSocket.cs")
        self.assertIn("LairSocket_Open", imported)
        self.assertEqual(imported, signatures(r"(\w+): function \((.*)\)", "Plugins/WebGL/LairSocket.jslib"))


class WebGlSocket(ProtocolTestCase):
    @classmethod
    def setUpClass(cls):
        subprocess.run(["node", "tools/install.js", "../engines"], cwd=ROOT / "client_test/web", check=True)

    def command(self, url, *later, name="Ada"):
        bodies = [{"hello": {"protocol_version": 1, "name": name}}, *later]
        return ["node", str(ROOT / "client_test/engines/webgl_socket.mjs"), url,
                *(self.protocol.ClientMessage(**body).SerializeToString().hex() for body in bodies)]

    def result_of(self, *arguments, **hello):
        done = run(*self.command(*arguments, **hello))
        self.assertEqual(done.returncode, 0, done.stderr)
        return json.loads(done.stdout)

    def test_it_plays_until_it_is_kicked(self):
        server = self.serve("meadow", env=environment(**PATIENCE))
        witness = self.join(server)
        client = self.start(*self.command(f"ws://127.0.0.1:{server.http_port}/play", {"say": {"text": "狼!"}}))
        chat = witness.next("chat")
        self.assertEqual((chat.name, chat.text), ("Ada", "狼!"))
        server.admin("DELETE", f"rooms/{witness.welcome.room}/players/{chat.player_id}")
        self.assertEqual(client.wait(), 0, client.stderr())

        result = json.loads(client.stdout())
        parse = self.protocol.ServerMessage.FromString
        messages = [parse(bytes.fromhex(each)) for each in result["received"]]
        self.assertEqual(messages[0].welcome.player_id, chat.player_id)
        self.assertTrue(any(message.snapshot.entities for message in messages))
        close = messages[-1].close
        self.assertEqual(close.reason, self.protocol.Close.REASON_KICKED)
        self.assertEqual((result["status"], result["reason"], result["kept"]), (4024, close.message, 0))

    def test_a_refusal_and_a_lost_line_differ(self):
        server = self.serve("meadow", env=environment(**PATIENCE))
        url = f"ws://127.0.0.1:{server.http_port}/play"
        self.assertEqual(self.result_of(url, name="")["status"], 4000 + self.protocol.Close.REASON_BAD_NAME)
        client = self.start(*self.command(url))
        server.wait_for_total("players", 1)
        server.kill()
        result = json.loads(wait_for("the result", client.stdout, client.stderr))
        self.assertEqual((result["opened"], result["status"]), (True, 1006))

    def test_no_server_a_bad_url_and_text_throw_nothing(self):
        self.assertFalse(self.result_of(f"ws://{self.address_with_no_server()}/play")["opened"])
        self.assertIn("URL", self.result_of("nonsense")["reason"])
        self.assertTrue(self.result_of(Mock(self, "ws", [server_frame(b"hello", TEXT)]).url("ws"))["isText"])
