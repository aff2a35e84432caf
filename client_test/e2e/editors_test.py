"""What `lair new` writes for editors: the schemas, the Tiled project, and the settings that point to them."""
import json
import re
import tomllib
from pathlib import Path
from typing import Any, Iterator

from jsonschema import Draft7Validator

from harness import ROOT, TestCase, program, run

LAIR = program("lair")
WORLDS = ROOT / "server/worlds"


def contents_of(folder: Path) -> dict[Path, bytes]:
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


class NewWorld(TestCase):
    def setUp(self) -> None:
        self.world = self.folder() / "den"
        self.succeed("new", str(self.world))

    def succeed(self, *arguments: str) -> str:
        result = run(LAIR, *arguments)
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        return result.stdout

    def read_json(self, name: str) -> Any:
        return json.loads((self.world / name).read_text(encoding="utf-8"))


class SchemaTest(NewWorld):
    def setUp(self) -> None:
        super().setUp()
        world, tests = tomllib.loads((self.world / ".taplo.toml").read_text())["rule"]
        self.assertEqual(tests["include"], ["tests/*.toml"])
        self.schemas = {"world": self.read_json(world["schema"]["path"]),
                        "test": self.read_json(tests["schema"]["path"])}

    def faults(self, schema: str, text: str) -> list[str]:
        errors = Draft7Validator(self.schemas[schema]).iter_errors(tomllib.loads(text))
        return [f"{'.'.join(map(str, error.absolute_path))}: {error.message}" for error in errors]

    def keys_of(self, schema: Any) -> Iterator[tuple[str, Any]]:
        """Each key at any depth, with the part of its schema that an editor shows."""
        if isinstance(schema, dict):
            for key, value in schema.get("properties", {}).items():
                yield key, value.get("anyOf", [value])[0]
            for name, part in schema.items():
                # A key may itself be named "properties".
                for inner in part.values() if name == "properties" else [part]:
                    yield from self.keys_of(inner)

    def test_they_are_schemas_and_describe_every_key(self) -> None:
        for schema in self.schemas.values():
            Draft7Validator.check_schema(schema)
            self.assertEqual({key for key, shown in self.keys_of(schema) if not shown["description"]}, set())
        radius = self.schemas["world"]["definitions"]["monster"]["properties"]["radius"]
        self.assertEqual((radius["default"], radius["maximum"]), (0.375, 8))
        self.assertIn("Against walls", radius["description"])

    def test_every_world_and_test_of_the_project_is_valid(self) -> None:
        files = [file for file in (ROOT / "server").rglob("*.toml") if file != WORLDS / "index.toml"]
        self.assertGreater(len(files), 50)
        for file in files:
            with self.subTest(str(file)):
                schema = "test" if file.parent.name == "tests" else "world"
                self.assertEqual(self.faults(schema, file.read_text(encoding="utf-8")), [])

    def test_every_key_of_the_manuals_steps_is_there(self) -> None:
        keys = self.schemas["test"]["definitions"]["step"]["properties"].keys()
        page = (ROOT / "docs/games/testing.md").read_text(encoding="utf-8").partition("## Steps that act")[2]
        examples = " ".join(re.findall(r"(?m)^\| (`.*?`) \|", page))
        # Less the keys of a table within a step.
        examples = re.sub(r"= \{.*?\}", "= 0", examples)
        self.assertEqual(set(re.findall(r"(?:`|[{,] )(\w+)[\w.]* =", examples)) - keys, set())

    def test_the_short_forms_are_valid(self) -> None:
        for text in ('tick_rate = "$rate"', 'fog = "$fog"', 'movement = "$how"', 'include = "sentry"',
                     'starts = { at = ["$x", 2] }', 'monsters.wolf = { extends = "dog", alert_radius = 3 }',
                     'behaviours.b.states.s.on = { every = "pause * 2", do = "die" }',
                     'map.legend = { w = "wolf", d = { kind = "dog" } }', 'rules = [{ on = "my_event" }]',
                     'weapons.axe.damage = [1, 6]', 'classes.hero.client.anything = [{}]'):
            with self.subTest(text):
                self.assertEqual(self.faults("world", text), [])
        steps = '{ choose = "ann", option = false }, { expect = "ann", option = "Yes", status = true }'
        self.assertEqual(self.faults("test", f'test = {{ map = "@.", steps = [{steps}] }}'), [])

    def test_a_slip_is_found_where_it_is(self) -> None:
        for schema, text, fault in (
            ("world", "tick_rat = 20", ": .*'tick_rat'"),
            ("world", "tick_rate = 0", "tick_rate: .*minimum"),
            ("world", "tick_rate = 2.5", "tick_rate: .*type"),
            ("world", 'fog = "yes"', "fog: "),
            ("world", 'weapons.axe.form = "mele"', "weapons.axe.form: .*'melee'"),
            ("world", "weapons.axe.damag = 1", "weapons.axe: .*'damag'"),
            ("world", "spawns = [{ cont = 1 }]", "spawns.0: .*'cont'"),
            ("world", "spawns = { cont = 1 }", "spawns: .*'cont'"),
            ("world", "starts = [{ at = [1] }]", "starts.0.at: .*short"),
            ("world", "map.legend.w.knd = 'wolf'", "map.legend.w: .*'knd'"),
            ("world", "monsters.wolf.clent = {}", "monsters.wolf.clent: "),
            ("world", "statuses.slow.multiply.sped = 1", "statuses.slow.multiply: .*'sped'"),
            ("world", "behaviours.b.states.s.on = [{ wen = '' }]", "behaviours.b.states.s.on.0: .*'wen'"),
            ("test", "test = [{ sed = 1 }]", "test.0: .*'sed'"),
            ("test", "test = [{ steps = [{ wiat = 1 }] }]", "test.0.steps.0: .*'wiat'"),
            ("test", "test = [{ steps = [{ direction = 'up' }] }]", "test.0.steps.0.direction: .*'north'"),
            ("test", "always = [{ within = 1 }]", "always.0: .*'within'"),
            ("test", "players.ann.clas = 'hero'", "players.ann: .*'clas'"),
            ("test", "world.weapons.axe.damag = 1", "world.weapons.axe: .*'damag'"),
            ("test", "map.widht = 1", "map: .*'widht'"),
        ):
            with self.subTest(text):
                self.assertRegex("\n".join(self.faults(schema, text)), rf"\A{fault}.*\Z")


class TiledProjectTest(NewWorld):
    def classes(self) -> dict[str, list[Any]]:
        types = self.read_json("world.tiled-project")["propertyTypes"]
        self.assertEqual(len({one["id"] for one in types}), len(types))
        return {one["name"]: one["members"] for one in types if one["type"] == "class"}

    def write_map(self, objects: list[Any]) -> str:
        layer = {"type": "objectgroup", "name": "things", "objects": objects}
        (self.world / "map.tmj").write_text(json.dumps({
            "orientation": "orthogonal", "width": 12, "height": 4, "tilewidth": 1, "tileheight": 1,
            "layers": [layer]}))
        return str(self.world / "map.tmj")

    def test_its_classes_are_those_that_the_loader_knows(self) -> None:
        result = run(LAIR, "check", str(self.world), "--map", self.write_map([{"type": "lair_000000000000"}]))
        self.assertEqual(set(re.findall(r"lair_[a-z]+", result.stderr)), self.classes().keys())

    def test_its_members_have_their_types(self) -> None:
        types = {name: {one["name"]: one["type"] for one in members}
                 for name, members in self.classes().items()}
        self.assertEqual(types["lair_door"], {"open": "bool"})
        self.assertEqual(types["lair_waypoint"], {"order": "string", "patrol": "string", "wait": "float"})
        self.assertEqual((types["lair_monster"]["count"], types["lair_monster"]["facing"]), ("int", "float"))

    def test_an_export_that_writes_every_default_plays_the_same_game(self) -> None:
        (self.world / "world.toml").write_text(
            'format = 1\ninclude = "sentry"\nmap.file = "map.tmj"\nmonsters.wolf.behaviour = "sentry"\n'
            'pickups.coin = {}\nprops.lever = {}\n')
        (self.world / "tests/wolf.toml").write_text(
            '[[test]]\nname = "same"\nplayers = ["ann"]\nseeds = 4\n'
            'steps = [{ expect = "any coin", count = 1 }, { expect = "any lever", count = 1 },'
            '{ expect = "any wolf", count = 1 }, { wait = 9 }, { hurt = "wolf", damage = 999 },'
            '{ wait = 5 }, { expect = "any wolf", count = 0 }, { expect = "door it", open = false }]\n')
        names = {"lair_monster": "wolf", "lair_pickup": "coin", "lair_prop": "lever"}
        traces = []
        for has_defaults in (False, True):
            self.write_map([{"id": x, "type": name, "name": names.get(name, "it"), "x": x, "y": 1, "width": 1,
                             "height": 1, "properties": members if has_defaults else []}
                            for x, (name, members) in enumerate(self.classes().items(), 1)])
            traces.append(self.succeed("test", str(self.world), "--trace"))
        self.assertEqual(*traces)


class LuaTest(NewWorld):
    def test_the_language_server_is_pointed_at_the_annotations(self) -> None:
        (library,) = self.read_json(".luarc.json")["workspace.library"]
        annotations = (self.world / library / "lair.lua").read_text()
        self.assertRegex(annotations, r"\A---@meta(?s:.*)---@field spawn ")

    def test_the_project_is_linted_as_a_users_world_is(self) -> None:
        self.assertEqual((self.world / ".luacheckrc").read_text(), (ROOT / ".luacheckrc").read_text())

    def test_what_the_settings_call_absent_is_absent(self) -> None:
        listed = re.search(r"not_globals = \{(.*?)\}", (self.world / ".luacheckrc").read_text(), re.DOTALL)
        names = [*re.findall(r'"(.*?)"', listed[1]), *self.read_json(".luarc.json")["runtime.builtin"]]
        (self.world / "game.lua").write_text("".join(
            f"do local ok, it = pcall(function() return {name} end); assert(not (ok and it), '{name}') end\n"
            for name in names))
        (self.world / "world.toml").write_text('format = 1\nscripts = "game.lua"\nmap.width = 4\n')
        self.succeed("check", str(self.world))


class FromTest(NewWorld):
    def test_a_copy_of_each_shipped_world_is_sound_and_passes_its_tests(self) -> None:
        for source in sorted(file.parent for file in WORLDS.glob("*/world.toml")):
            with self.subTest(source.name):
                copy = self.folder() / "copy"
                advice = self.succeed("new", str(copy), "--from", source.name)
                self.assertEqual(contents_of(copy), contents_of(source) | {
                    path: text for path, text in contents_of(self.world).items()
                    if not (WORLDS / "template" / path).exists()})
                self.succeed("check", str(copy))
                if "lair test" in advice:
                    self.succeed("test", str(copy))

    def test_an_unknown_name_makes_nothing(self) -> None:
        copy = self.folder() / "copy"
        for name, cause in (("kep", "did you mean 'keep'"), ("standard", "unknown"), ("..", "unknown")):
            result = run(LAIR, "new", str(copy), "--from", name)
            self.assertIn(cause, result.stderr)
            self.assertEqual((result.returncode, copy.exists()), (1, False))


class RefreshTest(NewWorld):
    def refresh(self) -> str:
        return self.succeed("new", str(self.world), "--editor-files")

    def test_it_brings_back_what_is_missing_or_old(self) -> None:
        fresh = contents_of(self.world)
        (self.world / ".lair/world.schema.json").write_text("{}")
        for name in (".lair/lair.lua", ".taplo.toml", ".luarc.json", ".luacheckrc", "world.tiled-project"):
            (self.world / name).unlink()
        self.refresh()
        self.assertEqual(contents_of(self.world), fresh)

    def test_it_keeps_the_users_files(self) -> None:
        for name in ("world.toml", ".taplo.toml", ".luarc.json", ".luacheckrc", "world.tiled-project"):
            with (self.world / name).open("a") as file:
                file.write("\n\n")
        mine = contents_of(self.world)
        self.assertRegex(self.refresh(), r"kept +\S+\.taplo\.toml")
        self.assertEqual(contents_of(self.world), mine)

    def test_the_users_tiled_project_only_gains(self) -> None:
        (self.world / "world.tiled-project").unlink()
        loot = {"name": "loot", "type": "int", "value": 3}
        door = {"id": 7, "name": "lair_door", "type": "class", "color": "#ff000000", "members": [loot]}
        mine = {"folders": ["art"], "propertyTypes": [door]}
        (self.world / "mine.tiled-project").write_text(json.dumps(mine))
        self.refresh()
        project = self.read_json("mine.tiled-project")
        self.assertEqual(project["folders"], ["art"])
        self.assertEqual(project["propertyTypes"][0],
                         door | {"members": [loot, {"name": "open", "type": "bool", "value": False}]})
        self.assertEqual([one["id"] for one in project["propertyTypes"][:3]], [7, 8, 9])
        self.assertFalse((self.world / "world.tiled-project").exists())

    def test_a_broken_project_is_named_and_nothing_is_written(self) -> None:
        (self.world / ".taplo.toml").unlink()
        for text in ("{", "[]", '{"propertyTypes": 3}', '{"propertyTypes": [{}]}', "[" * 100_000):
            with self.subTest(text[:30]):
                (self.world / "world.tiled-project").write_text(text)
                before = contents_of(self.world)
                result = run(LAIR, "new", str(self.world), "--editor-files")
                self.assertRegex(result.stderr, r"world\.tiled-project: error: .*Tiled project")
                self.assertEqual((result.returncode, contents_of(self.world)), (1, before))

    def test_a_folder_without_a_world_is_refused(self) -> None:
        folder = self.folder()
        result = run(LAIR, "new", str(folder), "--editor-files")
        self.assertIn("no world.toml", result.stderr)
        self.assertEqual((result.returncode, contents_of(folder)), (1, {}))
