"""Scripts on the real server: errors, reloads, kills and replays.

LAIR_TEST_KILLS is how many times `nightfall` is killed under its bots.
"""
import os
import random

from harness import program, run, wait_for
from hosted import CuttingRelay
from raw_client import ProtocolTestCase

WORLD = "format = 1\nscripts = ['game.lua']\nmap.width = 8\nstats.gold = {}\n"
SHOP = """local PRICE = 3
lair.on_message("buy", function(player)
  player:add_stat("gold", -PRICE)
  lair.storage.sold = (lair.storage.sold or 0) + 1
  print("sold to", player.name)
  lair.notice(lair.storage.sold .. " at " .. PRICE)
end)
lair.on_message("spin", function() while true do end end)
"""


class Scripts(ProtocolTestCase):
    def setUp(self):
        super().setUp()
        self.world = self.folder() / "shop"
        self.world.mkdir()
        (self.world / "world.toml").write_text(WORLD)
        self.save(SHOP)

    def save(self, script):
        """At once, as an empty script is a sound one."""
        draft = self.world / "draft"
        draft.write_text(script)
        draft.rename(self.world / "game.lua")

    def buy(self, client):
        client.send(request={"message": {"name": "buy"}})
        return client.next("notice").text

    def test_an_endless_loop_shows_everywhere_and_stops_nobody(self):
        server = self.serve(str(self.world))
        self.bystander(server)
        client = self.join(server, name="ann")
        client.send(request={"message": {"name": "spin"}})
        self.assertEqual(self.buy(client), "1 at 3")
        server.wait_for_stderr(r"game\.lua:8: error: .*is a loop endless")
        server.wait_for_stderr(r"game\.lua:5: sold to ann")
        server.wait_for_metrics({"lair_script_errors_total": 1})
        report = server.admin("GET", "rooms/shop/script")
        self.assertEqual(report["storage"], {"sold": 1})
        self.assertEqual([(line["is_error"], line["place"]) for line in report["log"]],
                         [(True, "game.lua:8"), (False, "game.lua:5")])

    def test_a_saved_script_reloads_all_or_nothing_and_keeps_storage(self):
        server = self.serve(str(self.world), "--watch")
        client = self.join(server)
        self.assertEqual(self.buy(client), "1 at 3")
        self.save(SHOP.replace("= 3", "= 4") + "if then")
        server.wait_for_stderr(r"game\.lua:9:1: error: unexpected symbol near 'then'")
        self.assertEqual(self.buy(client), "2 at 3")
        self.save(SHOP.replace("= 3", "= 5"))
        client.next("welcome")
        self.assertEqual(self.buy(client), "3 at 5")

    def test_a_recording_has_its_scripts_and_explains_them(self):
        data = self.folder()
        server = self.serve(str(self.world), "--data", str(data))
        self.buy(self.join(server, name="ann"))
        self.assertEqual(server.stop(), 0)
        self.save(SHOP.replace("= 3", "= 4").replace("lair.notice", "lair.notise"))

        def replay(*flags):
            done = run(program("lair"), "replay", str(data), *flags)
            self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
            return done.stdout

        self.assertIn("hashes agree", replay("--verify"))
        self.assertIn("#1 sends 'buy'", replay())
        self.assertIn("game.lua:5: sold to ann", replay("--why", "script"))
        changed = replay("--with", str(self.world))
        self.assertRegex(changed, r"player#1\n +recorded: .*gold -3\n +changed: .*gold -4")
        self.assertRegex(changed, r"game\.lua:6: error: .*notise")

    def test_nightfall_goes_on_after_kills_at_random_moments_and_verifies(self):
        data = self.folder()
        flags = ("nightfall", "--data", str(data), "--resume-seconds", "600", "--set", "lobby=1")
        server = self.serve(*flags)
        relay = CuttingRelay(self, server.port)
        bots = self.start(program("lair-bots"), "--connect", relay.address, "--bots", "4", "--reconnect",
                          "--profile", "play", "--seconds", "3000")
        wait_for("monsters", lambda: server.total("monsters") > 0 and server.total("players") == 4)
        self.wait_for_the_disk(server, "nightfall")
        for _ in range(int(os.environ.get("LAIR_TEST_KILLS", "2"))):
            server.play_on(random.randrange(80))
            self.assertEqual(server.metrics()["lair_script_errors_total"], 0, server.stderr())
            server.kill()
            relay.target = None
            server = self.serve(*flags)
            relay.target = server.port
            server.wait_for_stderr(r"recovered room \S+ at tick \d+, with 4 ")
            self.assertNotIn("differs", server.stderr())
            server.wait_for_total("players", 4)
        bots.kill()
        self.assertEqual(server.stop(), 0)
        for lair in {program("lair"), os.environ.get("LAIR_TEST_OTHER_LAIR", program("lair"))}:
            done = run(lair, "replay", str(data), "--verify")
            self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
            print(done.stdout, end="")
