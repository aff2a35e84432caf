"""lair-play and lair-bots in a small persistent world of two maps with items, and in vale."""
import stat
from pathlib import Path

from bots import Bots
from harness import Server, TestCase, program, run
from hosted import CuttingRelay
from terminal import Terminal

WORLD = '''format = 1
persistent = true

[stats.drunk]
[stats.might]

[classes.knight]
health = 100
inventory = 5
items = { potion = 3 }

[items.potion]
stack = 10
use = ["add_stat(drunk, 1)"]
client = { label = "Red potion", description = "It fizzes." }

[items.sword]
slot = "hand"
add = { might = 5 }
client = { glyph = "/", label = "Iron sword" }

[maps.town]
text = """
########
#......#
#.@....#
#......#
########
"""

[maps.field]
legend.s = "sword"
text = """
############
#..........#
#.....s....#
#..........#
############
"""

[[portals]]
map = "town"
area = [6, 1, 1, 3]
to_map = "field"
to = [3, 2]

[[portals]]
map = "field"
area = [1, 1, 1, 3]
to_map = "town"
to = [4, 2]

[[zones]]
name = "pasture"
map = "field"
area = [1, 1, 10, 3]
'''
# A `play` bot would stay on its first map for up to 50 s.
EVICTION = '''
[[places]]
name = "outside"
map = "field"
at = [5, 2]

[[rules]]
every = 1
to = "players"
do = ["teleport(outside)"]
'''


class LastingWorld(TestCase):
    def setUp(self) -> None:
        self.world, self.data, self.state = self.folder() / "realm", self.folder(), self.folder()
        self.world.mkdir()
        (self.world / "world.toml").write_text(WORLD, encoding="utf-8")
        self.server = self.start_server()
        # Its address outlasts a restart of the server.
        self.relay = CuttingRelay(self, self.server.port)

    def start_server(self) -> Server:
        return self.serve(str(self.world), "--data", str(self.data))

    def restart(self) -> None:
        self.relay.target = None
        self.assertEqual(self.server.stop(), 0)
        self.server = self.start_server()
        self.relay.target = self.server.port


class LastingPlayTest(LastingWorld):
    def play(self, *arguments: str) -> Terminal:
        return Terminal(self, "--connect", self.relay.address, "--name", "Ada", *arguments, state=self.state)

    def key_file(self) -> Path:
        return self.state / "lair" / self.relay.address / "Ada.key"

    def fetch_the_sword(self, ada: Terminal) -> None:
        ada.wait_for(r"town  at 2\.5, 2\.5")
        ada.walk_to((7, 2), stop=lambda: "pasture" in ada.screen())
        ada.wait_for(r"field  pasture  at")
        ada.walk_to((6, 2))
        ada.press("i")
        ada.wait_for(r"(?s)2 of 5 slots.*Iron sword +hand")

    def test_a_player_takes_a_portal_and_equips_uses_and_drops_items(self) -> None:
        ada = self.play()
        ada.wait_for(r"field.*\n.*<>")
        self.fetch_the_sword(ada)
        ada.wait_for(r"(?s)▸ !  Red potion ×3.*It fizzes\.")
        ada.press("u", "Tab", "e")
        ada.wait_for(r"(?s)drunk +1.*might +5.*Red potion ×2.*Iron sword +equipped: hand")
        ada.press("Enter", "Tab", "X")
        ada.wait_for(r"(?s)might +0.*│ ! Red potion ×2.*1 of 5 slots")
        # Lines that have faded show again while one is typed.
        ada.press("i", "t")
        ada.wait_for("Say:")
        self.assertNotRegex(ada.screen(), "reloaded|Reconnected")

    def test_the_character_outlasts_the_client_and_then_the_server(self) -> None:
        first = self.play()
        self.fetch_the_sword(first)
        self.assertEqual(stat.S_IMODE(self.key_file().stat().st_mode), 0o600)
        first.press("q")
        first.wait_for("exit status 0")

        ada = self.play()
        ada.wait_for(r"(?s)field  pasture  at 6\..*Welcome back")
        self.restart()
        ada.wait_for(r"(?s)field  pasture  at 6\..*Your seat was gone, but you have your character again")
        ada.press("i")
        ada.wait_for(r"Iron sword +hand")

    def test_a_new_guest_leaves_the_key_alone_and_a_damaged_key_makes_no_new_character(self) -> None:
        self.key_file().parent.mkdir(parents=True)
        self.key_file().write_text("")
        self.play().wait_for(r"(?s)lair-play: .*Ada\.key holds no.*exit status 1")
        self.play("--new-guest").wait_for("town  at")
        self.assertEqual(self.key_file().read_text(), "")

    def test_a_key_that_cannot_be_saved_is_told_and_the_game_goes_on(self) -> None:
        (self.state / "lair").write_text("")
        self.play().wait_for(r"(?s)town  at.*You will not get this character back")

    def test_a_world_that_keeps_nothing_leaves_no_key(self) -> None:
        Terminal(self, "--connect", self.serve("meadow").address, state=self.state).cell()
        self.assertEqual(list(self.state.iterdir()), [])


class LastingBotsTest(LastingWorld):
    def test_a_change_of_map_is_no_error_and_no_return(self) -> None:
        (self.world / "world.toml").write_text(WORLD + EVICTION, encoding="utf-8")
        self.server.admin("POST", "reload")
        bots = Bots(self, self.relay.address, 3, "--profile", "walk,slow,play")
        bots.wait_for_welcomes(2)
        bots.wait_for_snapshots(40)
        report = bots.finish()
        self.assertGreaterEqual(report["map_changes"], 3)
        self.assertEqual((report["resumes"], report["rejoins"]), (0, 0))
        self.assertGreater(report["checksums_verified"], 0)

    def test_bots_join_afresh_after_a_restart(self) -> None:
        bots = Bots(self, self.relay.address, 3, "--profile", "idle", "--reconnect")
        self.restart()
        bots.wait_for_welcomes(2)
        report = bots.finish()
        self.assertEqual((report["resumes"], report["rejoins"], report["map_changes"]), (0, 3, 0))


class ValeTest(TestCase):
    def test_none_of_its_art_is_missing_or_broken(self) -> None:
        result = run(program("lair"), "check", "vale")
        self.assertEqual((result.returncode, result.stderr), (0, ""))

    def test_a_hero_sees_the_elder_and_its_sword_and_bots_play_beside_it(self) -> None:
        server = self.serve("vale", "--data", str(self.folder()))
        ada = Terminal(self, "--connect", server.address, "--name", "Ada")
        ada.wait_for(r"(?s)town  at.*Elder Maren#")
        ada.press("i")
        ada.wait_for(r"Old sword +equipped: weapon")
        bots = Bots(self, server.address, 6, "--profile", "play")
        bots.wait_for_snapshots(100)
        bots.finish()
        self.assertEqual(server.metrics()["lair_script_errors_total"], 0)
