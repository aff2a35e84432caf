"""Hot reload: by POST, by HUP and by saving a file."""
import signal
from typing import Any

from den import DenTestCase
from harness import Server, wait_for

RADIUS = "alert_radius = 8"


class ReloadTest(DenTestCase):
    def wait_for_radius(self, server: Server, wolf: int, radius: int) -> None:
        wait_for(f"a radius of {radius}",
                 lambda: server.admin("GET", f"rooms/den/monsters/{wolf}")["senses"]["range"] == radius,
                 server.stderr)

    def changes(self, server: Server) -> Any:
        return {world["name"]: world["change"] for world in server.admin("POST", "reload")["worlds"]}

    def test_a_post_changes_the_living_monster_and_the_player_plays_on(self) -> None:
        server = self.host("meadow")
        wolf, client = self.wolf(server), self.join(server)
        before = client.welcome
        self.assertEqual(self.changes(server), {"den": "none", "meadow": "none"})
        self.edit(RADIUS, "alert_radius = 6")
        self.assertEqual(self.changes(server), {"den": "updated", "meadow": "none"})
        self.assertEqual(server.admin("GET", f"rooms/den/monsters/{wolf}")["senses"]["range"], 6)
        after = client.next("welcome")
        self.assertEqual((after.player_id, after.resume_token), (before.player_id, before.resume_token))
        self.assertEqual([entity.id for entity in client.snapshot().entities], [before.player_id])
        self.assertEqual(server.admin("GET", "worlds"), {
            "error": None, "worlds": [{"name": "den", "version": 2, "remarks": []},
                                      {"name": "meadow", "version": 1, "remarks": []}]})

    def test_hup_reloads_every_room_of_the_world_and_those_opened_later(self) -> None:
        server = self.host()
        clients = [self.join(server), self.join(server, open_private_room=True)]
        self.edit("fog = true", 'description = "Changed."')
        server.popen.send_signal(signal.SIGHUP)
        for client in clients:
            self.assertEqual(client.next("welcome").description, "Changed.")
        self.assertEqual(self.join(server, open_private_room=True).welcome.description, "Changed.")

    def test_a_broken_world_changes_nothing_in_any_world(self) -> None:
        other = self.folder() / "cell.toml"
        other.write_text("format = 1\n[map]\nwidth = 8\n")
        server = self.host(str(other))
        wolf = self.wolf(server)
        self.bystander(server)
        self.edit(RADIUS, "alert_radius = 6")
        other.write_text("format = 1\ntick_rat = 20\n[map]\nwidth = 8\n")
        refusal = server.ask_admin("POST", "reload")
        self.assertEqual(refusal.status, 422)
        self.assertRegex(refusal.json()["error"], r"cell\.toml:2:1: .*tick_rat")
        self.assertEqual(server.admin("GET", "worlds")["error"], refusal.json()["error"])
        server.wait_for_stderr(r"cell\.toml:2:1: .*tick_rat")
        self.assertEqual(server.admin("GET", f"rooms/den/monsters/{wolf}")["senses"]["range"], 8)
        self.assertEqual(server.metrics()['lair_reloads_total{result="failed"}'], 1)

    def test_a_changed_map_restarts_the_room_with_its_players_and_kept_seats(self) -> None:
        server = self.host()
        clients, dropped = [self.join(server), self.connect_web(server).enter()], self.join(server)
        dropped.close()
        server.wait_for_total("players", 2)
        old_map = dropped.welcome.map.hash
        self.edit("#..@....#..w.#", "##.....@#..w.#")
        self.edit("fog = true", "tick_rate = 30")
        self.assertEqual(self.changes(server), {"den": "restarted"})
        for client in clients:
            client.next("welcome")
        for client in *clients, self.join(server, **dropped.claim()):
            self.assertNotEqual(client.welcome.map.hash, old_map)
            self.assertEqual(client.welcome.tick_rate, 30)
            snapshot = client.snapshot()
            self.assertIn(client.welcome.player_id, [entity.id for entity in snapshot.entities])
            self.assertGreater(snapshot.self.x, 5 * 65536)

    def test_watch_follows_saves_in_place_and_by_rename(self) -> None:
        server = self.host("--watch")
        wolf = self.wolf(server)
        self.edit(RADIUS, "alert_radius = 7")
        self.wait_for_radius(server, wolf, 7)
        for old, new in (7, 6), (6, 9):
            draft = self.world_file.with_suffix(".swp")
            draft.write_text(self.world_file.read_text().replace(f"radius = {old}", f"radius = {new}"))
            draft.rename(self.world_file)
            self.wait_for_radius(server, wolf, new)

    def test_watch_reports_a_fault_once_and_notices_its_mending(self) -> None:
        server = self.host("--watch")
        wolf = self.wolf(server)
        # In a file that the server has never read with success.
        extra = self.world_file.with_name("extra.toml")
        extra.write_text("format = 1\n[monsters.bat]\nbehaviour = 'sentri'\n")
        self.edit('["sentry"]', '["sentry", "extra.toml"]')
        self.edit(RADIUS, "alert_radius = 6")
        server.wait_for_stderr(r"extra\.toml:3:\d+: .*sentri")
        self.wait_for_ticks(server, 50)
        self.assertLessEqual(server.stderr().count("extra.toml:3:"), 2)  # one for each save, at most
        self.wait_for_radius(server, wolf, 8)
        extra.write_text("format = 1\n[monsters.bat]\nbehaviour = 'sentry'\n")
        self.wait_for_radius(server, wolf, 6)
        self.assertIsNone(server.admin("GET", "worlds")["error"])

    def test_watch_outlives_a_file_that_is_gone_for_a_while(self) -> None:
        server = self.host("--watch")
        wolf, text = self.wolf(server), self.world_file.read_text()
        self.world_file.unlink()
        server.wait_for_stderr("the reload failed")
        self.world_file.write_text(text.replace(RADIUS, "alert_radius = 6"))
        self.wait_for_radius(server, wolf, 6)

    def test_a_storm_of_reloads_ends_on_the_last_file_and_term_still_exits_0(self) -> None:
        server = self.host()
        wolf, client = self.wolf(server), self.join(server)
        for radius in range(8, 58):
            self.edit(f"alert_radius = {radius}", f"alert_radius = {radius + 1}")
            server.popen.send_signal(signal.SIGHUP)
        self.wait_for_radius(server, wolf, 58)
        server.popen.send_signal(signal.SIGHUP)
        server.terminate()
        self.assert_closed(client, "shutdown")
        self.assertEqual(server.collect_until_exit(), 0)
