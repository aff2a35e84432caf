"""lair-play against a real server."""
import re
from functools import partial
from typing import Optional

from harness import TestCase, program, run, wait_for
from hosted import Hosted
from terminal import Cell, Terminal

# The corner of meadow where players start:
#
#             17  21
#      8       #
#      9  @    #
#     10  @    #   w
#     11  @    #
#     12       #
WOLF_HOME = (21, 10)
WALL_X, WALL_ROWS = 17, range(8, 13)
IDLE_STATES = ("stand", "check", "walk")


def press_and_find(terminal: Terminal, key: str, pattern: str) -> bool:
    """For what shows only for a moment after a press."""
    terminal.press(key)
    return re.search(pattern, terminal.screen()) is not None


class WolfWatcher:
    """Follows the nearest wolf on the screen of a player who stays at the start."""

    def __init__(self, terminal: Terminal) -> None:
        self.terminal = terminal
        self.label = terminal.wait_for(r"wolf#\d+")[0]

    def look(self) -> tuple[str, Optional[Cell]]:
        screen = self.terminal.screen()
        row = re.search(rf"│ w {self.label} +(\w+)", screen)
        state = row[1] if row else ""
        # The map's top left corner is in the picture, and the other wolves live 20 rows down or far east.
        lines = screen.splitlines()
        top = next((y for y, line in enumerate(lines) if "█" * 40 in line), len(lines))
        for y, line in enumerate(lines[top:top + 20]):
            if wolf := re.search("w[→↘↓↙←↖↑↗]", line):
                return state, ((wolf.start() - lines[top].index("█")) // 2, y)
        return state, None

    def wait_for_state(self, state: str) -> None:
        wait_for(f"the wolf to {state}", lambda: self.look()[0] == state, self.terminal.screen)

    def is_behind_the_wall(self) -> bool:
        cell = self.look()[1]
        return cell is not None and cell[0] < WALL_X and cell[1] in WALL_ROWS

    def is_idle_at_home(self) -> bool:
        state, cell = self.look()
        return state in IDLE_STATES and cell == WOLF_HOME


class PlayTest(TestCase):
    def join(self, address: str, name: str, *arguments: str) -> Terminal:
        terminal = Terminal(self, "--connect", address, "--name", name, *arguments)
        terminal.wait_for(rf"{name}#\d+")
        return terminal

    def test_two_players_meet_and_a_wolf_warns_chases_round_a_wall_strikes_and_goes_home(self) -> None:
        # The wolf runs only when the test lets it and hardly hurts, so each state lasts until it is seen.
        held, free = "run_speed = 0\n", "run_speed = 3.5\n"
        hosted = Hosted(self)
        hosted.reload_with("wander_radius = 2\n", f"{held}walk_speed = 0\nreturn_time = 1000\n")
        hosted.reload_with("[weapons.flee]", "[weapons.bite]\ndamage = 1\ncooldown = 3\n[weapons.flee]")
        ada, bea = self.join(hosted.address, "Ada"), self.join(hosted.address, "Bea")
        ada.wait_for(r"@ Bea#\d+")
        bea.wait_for(r"@ Ada#\d+")
        wolf = WolfWatcher(bea)
        wait_for("an idle wolf", wolf.is_idle_at_home, bea.screen)

        # Ada comes up from the south, where no wall hides her.
        ada.walk_to((6, ada.cell()[1]))
        ada.walk_to((WALL_X, 15))
        wolf.wait_for_state("warn")
        ada.wait_for(rf"warning +{wolf.label}")
        ada.walk_to((19, WALL_ROWS.stop))
        wolf.wait_for_state("chase")

        ada.walk_to((WALL_X - 1, WALL_ROWS.stop))
        ada.walk_to((WALL_X - 1, WALL_ROWS.start + 2))
        hosted.reload_with(held, free)
        wait_for("the wolf to come round the wall", wolf.is_behind_the_wall, bea.screen)
        wolf.wait_for_state("attack")
        for terminal in ada, bea:
            terminal.wait_for(rf"hit +{wolf.label} → Ada#\d+")
        ada.wait_for(r" \d\d?/100")

        hosted.reload_with(free, held)
        wait_for("Ada to run off", lambda: press_and_find(ada, "A", r"at [1-5]\.\d,"), ada.screen)
        wolf.wait_for_state("return")
        hosted.reload_with(held, free)
        wait_for("the wolf to reach home", wolf.is_idle_at_home, bea.screen)

    def test_a_press_is_one_cell_on_the_grid_and_an_arrow_flies(self) -> None:
        terminal = self.join(self.serve("cellar").address, "Ada")
        x, y = terminal.cell()
        terminal.press("d")
        terminal.wait_for(rf"at {x + 1}\.5, {y}\.5")
        terminal.press("A")
        terminal.wait_for(rf"at 1\.5, {y}\.5")
        terminal.press("d")
        terminal.wait_for(rf"at 2\.5, {y}\.5")
        wait_for("an arrow", lambda: press_and_find(terminal, "2", "-[→↓←↑]"), terminal.screen)

    def test_a_shot_leaves_a_tracer(self) -> None:
        terminal = self.join(self.serve("foundry").address, "Ada")
        wait_for("a tracer", lambda: press_and_find(terminal, "Space", "×"), terminal.screen)

    def test_a_thief_sees_its_zone_the_gates_the_crystals_and_the_clock(self) -> None:
        terminal = self.join(self.serve("crystals").address, "Ada")
        for pattern in r"safe  at \d", "██::::██", r"\* \w+_crystal#\d+", r"Round 1 +\d:\d\d", r"1\. Ada +0":
            terminal.wait_for(pattern)

    def test_a_hero_joins_the_team_it_asks_for_and_can_use_all_four_buttons(self) -> None:
        terminal = self.join(self.serve("lanes").address, "Ada", "--team", "blue", "--class", "warden")
        for pattern in r"Blue \(your team\) +\d", r"Red +\d", r"│ resting":
            terminal.wait_for(pattern)
        terminal.press("a")  # Some starts face the east wall, which would hide the cone.
        terminal.wait_for("@[←↖↙]")
        wait_for("a cone", lambda: press_and_find(terminal, "Space", "░░|≈≈"), terminal.screen)
        for key in "234":
            wait_for(f"button {key} to cool down",
                     partial(press_and_find, terminal, key, rf"│ {key} \w+ +[\d.]+ s"), terminal.screen)

    def test_a_name_in_another_script_shows_and_the_picture_follows_a_resize(self) -> None:
        terminal = self.join(self.serve("meadow").address, "狼さん")
        terminal.resize(70, 20)
        terminal.wait_for(r"\A Lair .* at \d+\.\d, \d+\.\d\n(.*\n){18} q quit")
        terminal.wait_for(r"狼さん#\d+")

    def test_arrows_walk_and_q_restores_the_terminal(self) -> None:
        terminal = self.join(self.serve("meadow").address, "Ada")
        x, y = terminal.cell()
        terminal.press("Right")
        terminal.wait_for(rf"at {x + 1}\.5, {y}\.5")
        terminal.press("q")
        terminal.wait_for("exit status 0")
        self.assertTrue(terminal.is_restored())

    def test_a_server_that_stops_or_dies_leaves_a_reason_on_a_restored_terminal(self) -> None:
        for end in "stop", "kill":
            with self.subTest(end):
                server = self.serve("meadow")
                terminal = self.join(server.address, "Ada", "--reconnect-seconds", "0")
                getattr(server, end)()
                reason = terminal.wait_for(r"lair-play: (.+)\nexit status 1")[1]
                self.assertEqual(reason == "the server closed the connection", end == "kill", reason)
                self.assertTrue(terminal.is_restored())

    def test_a_refusal_gives_the_servers_sentence(self) -> None:
        terminal = Terminal(self, "--connect", self.serve("meadow").address, "--class", "dragon")
        terminal.wait_for("exit status 1")
        self.assertRegex(terminal.screen(), "lair-play: .*class")

    def test_no_server_is_one_line(self) -> None:
        address = self.address_with_no_server()
        result = run(program("lair-play"), "--connect", address)
        self.assertEqual(result.stderr, f"lair-play: cannot connect to {address}: Connection refused\n")
        self.assertEqual((result.returncode, result.stdout), (1, ""))
