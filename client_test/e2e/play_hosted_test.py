"""lair-play among others, and through losses, restarts, pauses and reloads."""
import os
import re

from harness import program, run, wait_for
from hosted import SECRET, CuttingRelay, Hosted
from raw_client import ProtocolTestCase
from terminal import Terminal


class PlayHostedTest(ProtocolTestCase):
    def play(self, address: str, name: str, *arguments: str) -> Terminal:
        terminal = Terminal(self, "--connect", address, "--name", name, *arguments)
        terminal.wait_for(r"at \d+\.\d, ")
        return terminal

    def assert_walks(self, terminal: Terminal) -> None:
        x, y = terminal.cell()
        terminal.walk_to((x + 1, y))

    def test_friends_meet_in_a_private_room_and_chat(self) -> None:
        hosted = Hosted(self)
        ada = self.play(hosted.address, "Ada", "--private")
        bea = self.play(hosted.address, "Bea", "--room", ada.wait_for(r"private room (\S+)")[1])
        ada.press("t", "quick, 狼狼", "BSpace")
        ada.wait_for("Say: quick, 狼█")
        ada.press("Enter")
        for terminal in ada, bea:
            terminal.wait_for("Ada: quick, 狼 ")

    def test_a_player_sees_who_joins_and_leaves_and_that_it_is_watched(self) -> None:
        hosted = Hosted(self)
        ada = self.play(hosted.address, "Ada")
        bea = self.join(hosted.server, name="Bea")
        ada.wait_for(r"\* Bea joined")
        bea.leave()
        ada.wait_for(r"\* Bea left")
        spectator = self.join(hosted.server, spectate=True)
        ada.wait_for("room meadow +1 watching")
        spectator.leave()
        wait_for("the spectator to go", lambda: "watching" not in ada.screen(), ada.screen)

    def test_a_refused_line_is_back_in_the_field(self) -> None:
        terminal = self.play(Hosted(self).address, "Ada")
        # A blank line is refused however slowly it is sent.
        terminal.press("t", "hello", "Enter", "t", "Space", "Space", "Enter")
        terminal.wait_for(r"Ada: hello .*\n.*\* Not sent.* Press t for your line")
        terminal.press("t")
        terminal.wait_for("Say:   █")

    def test_q_and_ctrl_c_give_up_the_seat(self) -> None:
        hosted = Hosted(self)
        for key in "q", "C-c":
            terminal = self.play(hosted.address, "Ada")
            self.assertEqual(hosted.total("seats"), 1)
            terminal.press(key)
            wait_for("the seat to be free", lambda: hosted.total("seats") == 0)

    def test_markup_escapes_and_line_breaks_stay_text(self) -> None:
        hosted = Hosted(self)
        ada = self.play(hosted.address, "Ada")
        # The server cleans what it passes on, so the raw bytes reach the terminal by way of the relay.
        relay = CuttingRelay(self, hosted.server.port)
        relay.replacements = {b"[wipe]": b"\x1b[2Jxx", b"[break]": b"\r\nAda: ",
                              b"[flip]": "\u202e\u2028".encode()}
        bea = self.play(relay.address, "Bea")
        other = self.join(hosted.server, name="<b>%s[wipe]")
        other.send(say={"text": "a[wipe]b[break]c[flip]d"})
        bea.wait_for(re.escape("<b>%s?[2Jxx: a?[2Jxxb??Ada: c??d"))
        bea.wait_for(re.escape("<b>%s?[2Jxx#"))
        ada.wait_for(re.escape("<b>%s[wipe]: a[wipe]b[break]c[flip]d"))

    def test_a_spectator_takes_no_seat_and_switches_player(self) -> None:
        hosted = Hosted(self)
        spectator = self.play(hosted.address, "Cy", "--spectate")
        spectator.wait_for("Nobody is playing yet")
        self.play(hosted.address, "Ada")
        spectator.wait_for(r"Watching Ada#\d+")
        self.play(hosted.address, "Bea")
        spectator.press("n")
        spectator.wait_for(r"Watching Bea#\d+")
        self.assertEqual((hosted.total("seats"), hosted.total("spectators")), (2, 1))

    def test_a_token_lets_a_player_in_under_its_name(self) -> None:
        hosted = Hosted(self, **SECRET)
        token = run(program("lair"), "token", "--subject", "7", "--name", "Countess",
                    env={**os.environ, **SECRET}, check=True).stdout.strip()
        self.play(hosted.address, "Ada", "--token", token).wait_for(r"Countess#\d+")

    def test_a_cut_connection_is_shown_and_the_same_player_walks_on(self) -> None:
        hosted = Hosted(self)
        relay = CuttingRelay(self, hosted.server.port)
        terminal = self.play(relay.address, "Ada")
        label = terminal.wait_for(r"Ada#\d+")[0]
        relay.target = None
        relay.cut()
        terminal.wait_for(r"Reconnecting.*\n.*the server closed the connection.*\n.*Attempt [2-9]")
        relay.target = hosted.server.port
        terminal.wait_for("Reconnected")
        self.assert_walks(terminal)
        terminal.wait_for(rf"{label} +wanderer")
        self.assertEqual((hosted.total("players"), hosted.total("seats")), (1, 1))

    def test_a_guest_whose_seat_has_gone_gets_its_character_back(self) -> None:
        server = self.serve("meadow", "--resume-seconds", "0")
        self.bystander(server)  # The round goes on.
        relay = CuttingRelay(self, server.port)
        terminal = self.play(relay.address, "Ada")
        relay.target = None
        relay.cut()
        server.wait_for_total("seats", 1)
        relay.target = server.port
        terminal.wait_for("Your seat was gone, but you have your character again")
        self.assert_walks(terminal)

    def test_after_a_restart_of_the_server_a_player_is_told_that_it_is_a_new_one(self) -> None:
        old, new = Hosted(self), Hosted(self)
        relay = CuttingRelay(self, old.server.port)
        terminal = self.play(relay.address, "Ada")
        relay.target = new.server.port
        old.server.kill()
        terminal.wait_for("Your seat was gone, so you are a new player")
        self.assert_walks(terminal)
        self.assertEqual(new.total("players"), 1)

    def test_nobody_of_a_private_room_that_is_gone_lands_in_another(self) -> None:
        old, new = Hosted(self), Hosted(self)
        relay = CuttingRelay(self, old.server.port)
        host = self.play(relay.address, "Ada", "--private")
        code = host.wait_for(r"private room (\S+)")[1]
        guest = self.play(relay.address, "Bea", "--room", code)
        spectator = self.play(relay.address, "Cy", "--room", code, "--spectate")
        relay.target = new.server.port
        old.server.kill()
        for terminal in host, guest, spectator:
            terminal.wait_for(r"lair-play: The private room has closed\.\nexit status 1")
        self.assertEqual([(room["code"], room["seats"]) for room in new.rooms()], [("meadow", 0)])

    def test_a_kicked_player_does_not_come_back(self) -> None:
        hosted = Hosted(self)
        terminal = self.play(hosted.address, "Ada")
        hosted.admin("DELETE", "rooms/meadow/players/" + terminal.wait_for(r"Ada#(\d+)")[1])
        terminal.wait_for(r"lair-play: .+\nexit status 1")

    def test_a_pause_is_shown_and_the_game_goes_on_after_a_reload_and_a_new_map(self) -> None:
        hosted = Hosted(self)
        terminal = self.play(hosted.address, "Ada")
        hosted.admin("POST", "rooms/meadow/pause")
        terminal.wait_for("Paused")
        hosted.admin("POST", "rooms/meadow/resume")
        wait_for("the pause to end", lambda: "Paused" not in terminal.screen(), terminal.screen)

        self.assertEqual(hosted.reload_with("Wolves and boars", "Beasts"), "updated")
        terminal.wait_for("Beasts keep")
        terminal.wait_for("The world was reloaded")
        self.assert_walks(terminal)
        self.assertEqual(hosted.reload_with("#..@......", "##.......@"), "restarted")
        terminal.wait_for(r"at 9\.\d, ")
        self.assert_walks(terminal)
