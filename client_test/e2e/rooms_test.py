"""Many rooms in one server: finding, opening, closing and draining them."""
from collections import Counter

from den import DenTestCase, make_token
from harness import SECRET, Server, fetch, wait_for
from raw_client import RawClient


class JoinTest(DenTestCase):
    def test_quick_join_fills_the_fullest_room_and_then_opens_another(self) -> None:
        server = self.host(seats=3)
        clients = [self.join(server) for _ in range(5)]
        second = clients[3].welcome.room
        self.assertEqual([client.welcome.room for client in clients], ["den"] * 3 + [second] * 2)
        self.assertNotEqual(second, "den")
        for client in clients[:3]:
            client.leave()
        server.wait_for_total("seats", 2)
        self.assertEqual(self.join(server).welcome.room, second)

    def test_only_its_code_leads_to_a_private_room(self) -> None:
        server = self.host("meadow")
        first, second = (self.join(server, open_private_room=True).welcome for _ in range(2))
        self.assertTrue(first.is_private)
        self.assertRegex(first.room, r"\A[0-9a-z]{12,}\Z")
        self.assertNotEqual(first.room, second.room)
        self.assertEqual(self.join(server).welcome.room, "den")
        self.assertEqual(self.join(server, spectate=True).welcome.room, "den")
        self.assertEqual(len(self.join(server, room=first.room).snapshot().entities), 2)
        self.assert_refused(server, "unknown_room", room=first.room[:-1])
        self.assert_refused(server, "unknown_room", room=first.room, world="meadow")
        listing = fetch(server.http_port, "/rooms").json()
        self.assertEqual([(room["code"], room["seats"], room["spectators"]) for room in listing["rooms"]],
                         [("den", 1, 1), ("meadow", 0, 0)])
        self.assertEqual(listing["worlds"][0],
                         {"name": "den", "description": "", "max_players": 8, "classes": ["knight", "witch"],
                          "teams": [], "spectators": "anyone"})
        self.assertFalse(listing["token_required"])
        self.assertEqual(fetch(server.http_port, "/room", "POST", body=first.room).json(),
                         {"code": first.room, "world": "den", "seats": 2, "max_players": 8, "spectators": 0,
                          "private": True})
        self.assertEqual(fetch(server.http_port, "/room", "POST", body=first.room[:-1]).status, 404)

    def test_a_spectator_takes_no_seat_and_follows_whom_it_likes(self) -> None:
        server = self.host(seats=2)
        first, second = (self.join(server).welcome.player_id for _ in range(2))
        spectator = self.join(server, room="den", spectate=True)
        self.assertEqual((spectator.welcome.player_id, spectator.welcome.resume_token), (0, ""))
        self.assertEqual(spectator.snapshot().self.status.watching, first)
        for wish, followed in (second, second), (0, first):
            spectator.send(watch={"player_id": wish})
            wait_for("the view to move", lambda: spectator.snapshot().self.status.watching == followed)

    def test_an_empty_public_room_closes_and_a_private_one_waits_for_its_guests(self) -> None:
        server = self.host(seats=1)
        host = self.join(server, open_private_room=True)
        clients = [host, self.join(server), self.join(server)]
        for client in clients:
            client.leave()
        self.wait_for_rooms(server, "den", host.welcome.room)
        self.assert_refused(server, "unknown_room", room=clients[2].welcome.room)
        self.assertTrue(self.join(server, room=host.welcome.room).welcome.is_private)

    def test_a_private_rooms_wait_has_an_end_but_not_while_a_seat_is_kept(self) -> None:
        server = self.host("--empty-seconds", "1", "--resume-seconds", "1000")
        dropped, left = (self.join(server, open_private_room=True) for _ in range(2))
        dropped.close()
        left.leave()
        self.wait_for_rooms(server, "den", dropped.welcome.room)

    def test_finished_matches_leave_room_for_new_ones(self) -> None:
        server = self.host("--max-rooms", "3", LAIR_SECRET=SECRET)
        for number in range(4):
            self.join(server, token=make_token(room=f"match-{number}")).leave()
            self.wait_for_rooms(server, "den")

    def test_a_guest_is_known_again_by_its_key(self) -> None:
        server = self.host()
        first = self.join(server, player_class="witch")
        self.assertFalse(first.welcome.returned)
        first.leave()
        stranger, again = self.join(server).welcome, self.join(server, guest_key=first.welcome.guest_key)
        self.assertNotIn(stranger.guest_key, ("", first.welcome.guest_key))
        self.assertEqual((stranger.returned, again.welcome.returned), (False, True))
        (own,) = (one for one in again.snapshot().entities if one.id == again.welcome.player_id)
        self.assertEqual(again.welcome.kinds[own.kind].name, "witch")

    def test_a_name_must_show(self) -> None:
        server = self.host()
        for name in "\u200b", " ", "\u3164", "\u2800\ufeff", "\u00a0\u200d":
            with self.subTest(ascii(name)):
                self.assert_refused(server, "bad_name", name=name)
        self.join(server, name="👩\u200d🚀")

    def test_the_number_of_rooms_has_a_limit(self) -> None:
        server = self.host("--max-rooms", "2", seats=1)
        self.assert_refused(server, "unknown_class", open_private_room=True, player_class="wolf")
        self.join(server)
        last = self.join(server)
        self.assertTrue(self.assert_refused(server, "too_many_rooms").retry)
        self.assert_refused(server, "too_many_rooms", open_private_room=True)
        self.assertEqual(server.ask_admin("POST", "rooms").status, 503)
        last.leave()
        self.wait_for_rooms(server, "den")
        self.join(server)

    def test_rooms_are_spread_over_the_threads_and_all_tick(self) -> None:
        server = self.host("--threads", "3")
        clients = [self.join(server, open_private_room=True) for _ in range(8)]
        self.assertEqual({room["thread"] for room in server.rooms().values()}, {0, 1, 2})
        for client in clients:
            self.assertLess(client.snapshot().tick, client.snapshot().tick)


class RaceTest(DenTestCase):
    def race(self, server: Server, count: int, **hello: str) -> list[RawClient]:
        clients = [(self.connect_web if number % 2 else self.connect)(server) for number in range(count)]
        for client in clients:
            client.hello(**hello)
        return clients

    def test_one_of_many_gets_the_last_seat(self) -> None:
        server = self.host("--threads", "2", seats=2)
        self.join(server)
        answers = [client.receive() for client in self.race(server, 40, room="den")]
        self.assertEqual(sum(answer.HasField("welcome") for answer in answers), 1)
        reasons = [answer.close.reason for answer in answers]
        self.assertEqual(reasons.count(self.protocol.Close.REASON_ROOM_FULL), 39)
        self.assertEqual(len(self.roster(server)), 2)

    def test_racing_quick_joins_all_get_a_seat_and_overfill_no_room(self) -> None:
        server = self.host("--threads", "2", seats=4)
        seated = Counter(client.next("welcome").room for client in self.race(server, 60))
        self.assertEqual(max(seated.values()), 4)
        self.assertLess(len(seated), 20)
        server.wait_for_total("seats", 60)
        self.assertEqual({code: room["seats"] for code, room in server.rooms().items()}, seated)

    def test_whoever_joins_a_closing_room_gets_a_reason(self) -> None:
        server = self.host("--threads", "2")
        for _ in range(15):
            code = server.admin("POST", "rooms")["code"]
            late = [self.connect(server) for _ in range(6)]
            early = self.race(server, 10, room=code)
            server.admin("DELETE", f"rooms/{code}")
            for client in late:
                client.hello(room=code)
            for client in early + late:
                self.assert_closed(client, "room_closed|room_full|unknown_room")
        self.wait_for_rooms(server, "den")


class OperatorTest(DenTestCase):
    def test_an_operator_opens_and_closes_a_room(self) -> None:
        server = self.host("meadow")
        made = server.ask_admin("POST", "rooms", {"world": "meadow", "code": "final"})
        self.assertEqual((made.status, made.json()["world"], made.json()["private"]), (201, "meadow", True))
        client = self.join(server, room="final")
        self.assertEqual(client.welcome.world, "meadow")
        wait_for("the cost of a tick", lambda: server.rooms()["final"]["tick_ms"] > 0)
        server.admin("DELETE", "rooms/final")
        self.assertFalse(self.assert_closed(client, "room_closed").retry)
        self.assert_refused(server, "seat_gone", **client.claim())
        self.assertEqual(server.ask_admin("DELETE", "rooms/final").status, 404)

    def test_a_bad_request_for_a_room_opens_none(self) -> None:
        server = self.host()
        for body, status, words in (({"world": "dem"}, 404, "den"), ({"code": "den"}, 409, "code"),
                                    ({"code": "a/b"}, 400, "letters"), ({"code": "x" * 65}, 400, "64"),
                                    ({"world": 1}, 400, "body"), ({"privat": True}, 400, "body"),
                                    ([], 400, "body")):
            with self.subTest(body):
                refusal = server.ask_admin("POST", "rooms", body)
                self.assertEqual(refusal.status, status)
                self.assertIn(words, refusal.json()["error"])
        self.assertEqual(list(server.rooms()), ["den"])

    def test_a_room_that_nobody_comes_to_closes_and_a_worlds_own_reopens(self) -> None:
        server = self.host("--empty-seconds", "1")
        server.admin("POST", "rooms", {"code": "unused"})
        server.admin("DELETE", "rooms/den")
        self.wait_for_rooms(server, "den")
        self.join(server, room="den")

    def test_a_kick_frees_the_seat_whether_connected_or_not(self) -> None:
        server = self.host()
        stays, kicked, dropped = (self.join(server) for _ in range(3))
        dropped.close()
        server.wait_for_total("players", 2)
        for client in kicked, dropped:
            path = f"rooms/den/players/{client.welcome.player_id}"
            server.admin("DELETE", path)
            self.assertEqual(server.ask_admin("DELETE", path).status, 404)
            self.assert_refused(server, "seat_gone", **client.claim())
        self.assertFalse(self.assert_closed(kicked, "kicked").retry)
        self.assertEqual(self.roster(server), [(stays.welcome.player_id, True)])

    def test_a_drain_lets_games_finish_and_then_exits_0(self) -> None:
        server = self.host()
        player, spectator = self.join(server), self.join(server, spectate=True)
        self.assertEqual(fetch(server.http_port, "/readyz").status, 200)
        server.admin("POST", "drain")
        self.assertEqual(fetch(server.http_port, "/readyz").status, 503)
        self.assertEqual(fetch(server.http_port, "/healthz").status, 200)
        for hello in {}, {"room": "den"}, {"open_private_room": True}, {"spectate": True}:
            self.assertTrue(self.assert_refused(server, "draining", **hello).retry)
        self.assertEqual(server.ask_admin("POST", "rooms").status, 503)
        player.close()
        server.wait_for_total("players", 0)
        self.wait_for_ticks(server, 15)
        self.join(server, **player.claim()).leave()
        self.assert_closed(spectator, "room_closed")
        self.assertEqual(server.collect_until_exit(), 0)

    def test_a_room_left_paused_does_not_hold_up_a_drain(self) -> None:
        server = self.host("--resume-seconds", "1")
        server.admin("POST", "rooms/den/pause")
        self.join(server).close()
        server.admin("POST", "drain")
        self.assertEqual(server.collect_until_exit(), 0)
