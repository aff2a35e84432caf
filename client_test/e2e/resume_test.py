"""A dropped player's seat: kept, taken back and given up."""
import itertools

from den import DenTestCase
from harness import wait_for


class ResumeTest(DenTestCase):
    def test_a_seat_is_resumed_from_either_transport_over_either(self) -> None:
        server = self.host(seats=1)
        for arrive, come_back in itertools.product((self.connect, self.connect_web), repeat=2):
            with self.subTest(arrive=arrive.__name__, come_back=come_back.__name__):
                old = arrive(server).enter(name="Ada", room="den", player_class="witch")
                start = old.snapshot().self.x
                old.send(input={"sequence": 50, "move_x": 1000})
                wait_for("a step", lambda: old.snapshot().self.x > start)
                old.close()
                server.wait_for_total("players", 0)
                self.assert_refused(server, "room_full", room="den")

                new = come_back(server).enter(name="Mallory", **old.claim())
                old.welcome.returned = True
                old.welcome.ClearField("guest_key")
                self.assertEqual(new.welcome, old.welcome)
                snapshot = new.snapshot()
                (body,) = snapshot.entities
                self.assertEqual((body.name, new.welcome.kinds[body.kind].name), ("Ada", "witch"))
                self.assertGreater(snapshot.self.x, start)
                new.send(input={"sequence": 1})
                wait_for("the input to count", lambda: new.snapshot().self.last_input == 1)
                new.leave()

    def test_the_log_names_the_seat_and_not_what_a_resumer_calls_itself(self) -> None:
        server = self.host()
        self.join(server, name="Mallory", **self.join(server, name="Ada").claim())
        self.assertEqual(server.wait_for_stderr(r"(\w+) \S+ resumed den")[1], "Ada")

    def test_the_old_socket_closes_after_the_resume(self) -> None:
        server = self.host()
        old = self.join(server)
        new = self.connect_web(server).enter(**old.claim())
        old.send(leave={})
        self.assertFalse(self.assert_closed(old, "replaced").retry)
        self.wait_for_ticks(server, 3)
        self.assertEqual(self.roster(server), [(old.welcome.player_id, True)])
        self.assertEqual([entity.id for entity in new.snapshot().entities], [old.welcome.player_id])
        new.send(ping={"nonce": 17})
        self.assertEqual(new.next("pong").nonce, 17)

    def test_of_racing_resumes_one_keeps_the_seat(self) -> None:
        server = self.host()
        first = self.join(server)
        racers = [self.connect(server) for _ in range(20)]
        for racer in racers:
            racer.hello(**first.claim())
        self.assertEqual({racer.receive().welcome.player_id for racer in racers}, {first.welcome.player_id})
        self.assertEqual(self.roster(server), [(first.welcome.player_id, True)])
        server.admin("DELETE", "rooms/den")
        reasons = [racer.closing().reason for racer in (first, *racers)]
        self.assertEqual(reasons.count(self.protocol.Close.REASON_REPLACED), 20)

    def test_only_the_very_token_in_its_own_room_resumes(self) -> None:
        server = self.host()
        owner, other = self.join(server), self.join(server, open_private_room=True)
        token = owner.welcome.resume_token
        self.assertGreaterEqual(len(token), 22)
        for room, guess in (("den", token[:-1]), ("den", token + "0"), ("den", other.welcome.resume_token),
                            (other.welcome.room, token), ("absent", token), ("", token)):
            with self.subTest(room=room, guess=guess):
                close = self.assert_refused(server, "seat_gone", room=room, resume_token=guess)
                self.assertFalse(close.retry)
        self.assertEqual(self.roster(server), [(owner.welcome.player_id, True)])

    def test_leaving_or_breaking_the_protocol_frees_the_seat_at_once(self) -> None:
        server = self.host()
        leaver, breaker = self.join(server), self.join(server)
        leaver.leave()
        breaker.hello()
        self.assert_closed(breaker, "bad_message")
        for client in leaver, breaker:
            self.assert_refused(server, "seat_gone", **client.claim())
        self.assertEqual(self.roster(server), [])

    def test_a_client_closed_as_silent_keeps_its_seat(self) -> None:
        server = self.host("--silence-seconds", "1")
        silent = self.join(server)
        self.assertTrue(self.assert_closed(silent, "silent").retry)
        self.assertEqual(self.join(server, **silent.claim()).welcome.player_id, silent.welcome.player_id)

    def test_a_seat_is_kept_for_as_long_as_the_welcome_says(self) -> None:
        for seconds in 0, 1:
            with self.subTest(seconds):
                server = self.host("--resume-seconds", str(seconds))
                client = self.join(server)
                self.assertEqual(client.welcome.resume_seconds, seconds)
                tick = client.snapshot().tick
                client.close()
                result = wait_for("the seat to go", lambda: server.admin("GET", "results")["results"])[0]
                self.assertEqual(result["outcome"], "lost")
                self.assertGreaterEqual(result["tick"], tick + seconds * client.welcome.tick_rate)
                self.assert_refused(server, "seat_gone", **client.claim())
