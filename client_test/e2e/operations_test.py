"""What an operator watches: the log, the metrics and the health check."""
import json
import re
import signal
import time

from den import DenTestCase, make_token
from harness import ADMIN_TOKEN, SECRET, fetch, program, run, wait_for

LAIR = program("lair")
NAMES = ('"},{"level":"x\\', "<b>Ada</b> {} %s %n %*", "狼" * 32)
ESCAPES = ("\x1b[2J\x1b]0;title\x07", "two\r\nlines", "\x9b31m", "\u202eback", "nul\0", "a\u2028b")


class ChatTest(DenTestCase):
    def test_a_line_reaches_its_room_only_and_as_text(self) -> None:
        server = self.host()
        listener, outsider = self.connect_web(server).enter(), self.join(server, open_private_room=True)
        for text in NAMES + ESCAPES:
            with self.subTest(text):
                speaker = self.join(server, name="Ada")
                speaker.send(say={"text": text})
                line = listener.next("chat")
                self.assertEqual((line.player_id, line.name), (speaker.welcome.player_id, "Ada"))
                self.assertTrue(line.text.isprintable(), line)
                self.assertEqual(line.text == text, text in NAMES)
                self.assertEqual(speaker.next("chat"), line)
                speaker.leave()
        outsider.send(say={"text": "alone"})
        self.assertEqual(outsider.next("chat").text, "alone")

    def test_only_the_speaker_hears_why_a_line_was_not_sent(self) -> None:
        server = self.host()
        speaker, listener = self.join(server), self.join(server)
        for text in "", "   ", "x" * 257:
            speaker.send(say={"text": text})
            refusal = speaker.next("chat")
            self.assertEqual(refusal.name, "")
            self.assertIn("256", refusal.text)
        speaker.socket.sendall(speaker.frame(say={"text": "狼" * 256}) * 6)
        self.assertEqual(sorted(speaker.next("chat").name for _ in range(6)), [""] + ["tester"] * 5)
        listener.send(say={"text": "enough"})
        self.assertEqual([listener.next("chat").text for _ in range(6)], ["狼" * 256] * 5 + ["enough"])


class LogTest(DenTestCase):
    def log_of_hostile_text(self, log_format: str) -> list[str]:
        server = self.host("--log-format", log_format)
        for name in NAMES:
            self.join(server, name=name).leave()
        for text in ESCAPES:
            self.assert_refused(server, "bad_name", name=text)
            self.assert_refused(server, "unknown_world", world=text)
            self.assert_refused(server, "unknown_class", player_class=text)
            client = self.join(server)
            client.send(say={"text": text})
            client.next("chat")
            self.join(server, name=text, **client.claim()).leave()
            client.close()
        self.assertEqual(fetch(server.http_port, "/play", headers={"Origin": "\x9b31m\xff\t."}).status, 403)
        self.edit("fog = true", '"\\u001b[2J" = 1')
        self.assertEqual(server.ask_admin("POST", "reload").status, 422)
        self.assertEqual(server.stop(), 0)
        self.assertNotRegex(server.stderr(), ".*\ufffd.*", "the log is not UTF-8")
        return server.stderr().removesuffix("\n").split("\n")

    def assert_text(self, lines: list[str]) -> None:
        self.assertEqual([line for line in lines if not line.isprintable()], [])
        for name in NAMES:
            self.assertRegex("\n".join(lines), re.escape(name) + r" \S+ joined den\n")

    def test_a_text_log_has_one_printable_line_for_each_event(self) -> None:
        lines = self.log_of_hostile_text("text")
        self.assert_text(lines)
        for line in lines:
            self.assertRegex(line, r"\A\d{4}-\d\d-\d\d [\d:.]+ (info|warning|error) ")

    def test_a_json_log_has_one_object_for_each_event(self) -> None:
        records = [json.loads(line) for line in self.log_of_hostile_text("json")]
        self.assertEqual({tuple(record) for record in records}, {("time", "level", "message")})
        self.assertEqual({record["level"] for record in records}, {"info", "warning", "error"})
        self.assert_text([record["message"] for record in records])

    def test_no_secret_token_or_private_code_is_logged_or_measured(self) -> None:
        server = self.host(LAIR_SECRET=SECRET)
        tokens = [make_token(), make_token(sub="bea", room="the-final"), make_token(exp=1), make_token("x")]
        ada = self.join(server, token=tokens[0], open_private_room=True)
        bea = self.join(server, token=tokens[1])
        self.assert_refused(server, "token_expired", token=tokens[2])
        self.assert_refused(server, "token_bad_signature", token=tokens[3])
        self.assert_refused(server, "token_wrong_room", token=tokens[1], room=ada.welcome.room)
        self.assert_refused(server, "seat_gone", room="the-final", resume_token=ada.welcome.resume_token)
        self.join(server, **ada.claim()).leave()
        fetch(server.admin_port, "/admin/rooms/the-final", "GET", {"Authorization": f"Bearer {ADMIN_TOKEN}x"})
        server.admin("DELETE", "rooms/the-final")
        metrics = str(server.metrics())
        ada.close()
        bea.close()
        self.assertEqual(server.stop(), 0)
        self.assertIn("resumed", server.stderr())
        for secret in (SECRET, ADMIN_TOKEN, *ada.claim().values(), *bea.claim().values(),
                       *(token.split(".")[2] for token in tokens)):
            self.assertNotIn(secret, server.stderr() + server.stdout() + metrics)

    def test_a_client_cannot_flood_the_log_nor_hide_another_line(self) -> None:
        server = self.host()
        began, before = time.monotonic(), len(server.stderr())
        for _ in range(150):
            self.assert_refused(server, "unknown_world", world="x" * 4000)
            fetch(server.admin_port, "/admin/rooms")
        self.assert_refused(server, "bad_name", name="")
        server.wait_for_stderr("bad_name")
        lines = server.stderr()[before:].splitlines()
        # For each of the two topics, a burst of 20 lines and then one a second.
        self.assertLess(len(lines), 2 * (22 + time.monotonic() - began))
        self.assertLess(max(map(len, lines)), 500)
        self.assertEqual(server.metrics()['lair_closes_total{reason="unknown_world"}'], 150)


class MetricsTest(DenTestCase):
    def test_the_metrics_follow_what_happens(self) -> None:
        server = self.host("--threads", "2")
        before = server.metrics()
        player, dropped = self.join(server), self.join(server, open_private_room=True)
        self.join(server, spectate=True)
        player.snapshot()
        self.join(server, **player.claim())
        dropped.close()
        self.assert_refused(server, "unknown_room", room="absent")
        exact = {"lair_rooms": 2, "lair_players": 1, "lair_seats": 2, "lair_spectators": 1,
                 "lair_monsters": 2, "lair_threads": 2, "lair_joins_total": 3, "lair_resumes_total": 1}
        for reason in "lost", "replaced", "unknown_room":
            exact[f'lair_closes_total{{reason="{reason}"}}'] = 1
        server.wait_for_metrics(exact)
        for name in ("ticks_total", "tick_seconds_sum", "tick_lateness_seconds_count", "snapshots_total",
                     "snapshots_skipped_total", "snapshot_bytes_total",
                     *(f'tick_phase_seconds_total{{phase="{phase}"}}'
                       for phase in ("read", "simulate", "encode", "send"))):
            wait_for(f"{name} to rise", lambda: server.metrics()[f"lair_{name}"] > before[f"lair_{name}"])
        new_series = set(server.metrics()) - set(before)
        self.assertLessEqual(new_series, {'lair_http_responses_total{code="200"}'})

    def test_a_restart_shows_in_the_start_time(self) -> None:
        before = time.time()
        first, second = (self.host().metrics()["process_start_time_seconds"] for _ in range(2))
        self.assertTrue(before - 2 < first < second < time.time() + 2, (before, first, second))


class HealthTest(DenTestCase):
    def check(self, port: int | str, *arguments: str) -> tuple[int, str]:
        result = run(LAIR, "health", "--http-port", str(port), *arguments)
        return result.returncode, result.stderr

    def test_a_draining_server_is_healthy_but_not_ready(self) -> None:
        server = self.host()
        self.join(server)
        self.assertEqual(self.check(server.http_port, "--ready"), (0, ""))
        server.admin("POST", "drain")
        self.assertEqual(self.check(server.http_port), (0, ""))
        self.assertEqual(self.check(server.http_port, "--ready"),
                         (1, f"lair: /readyz on 127.0.0.1 port {server.http_port}: draining\n"))

    def test_an_absent_or_frozen_server_is_unhealthy(self) -> None:
        status, words = self.check(self.address_with_no_server().split(":")[1])
        self.assertEqual(status, 1)
        self.assertIn("refused", words)
        server = self.host()
        server.popen.send_signal(signal.SIGSTOP)
        self.addCleanup(server.popen.send_signal, signal.SIGCONT)
        status, words = self.check(server.http_port)
        self.assertEqual(status, 1)
        self.assertIn("timed out", words)
