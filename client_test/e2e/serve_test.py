"""`lair serve`: starting, the handshake, and stopping."""
import re
import signal
import socket

from harness import environment, program, run
from raw_client import ProtocolTestCase

LAIR = program("lair")


class StartTest(ProtocolTestCase):
    def test_a_port_in_use_is_one_line(self) -> None:
        server = self.serve("meadow")
        for flag in "--port", "--http-port", "--admin-port":
            with self.subTest(flag):
                result = run(LAIR, "serve", "meadow", flag, str(server.port))
                self.assertEqual(result.stderr,
                                 f"lair: cannot listen on {server.address}: Address already in use\n")
                self.assertEqual((result.returncode, result.stdout), (1, ""))

    def test_a_bad_option_is_named_and_exits_1(self) -> None:
        for arguments, named in (
            (["medow"], "meadow"),
            (["meadow", "meadow"], "two worlds"),
            (["crowd", "--set", "monster=1"], "monsters"),
            (["--map", "absent.map"], "absent.map"),
            (["--bind", "no address"], "no address"),
            (["--trusted-cidr", "127.0.0.0/33"], "127.0.0.0/33"),
            (["--hello-seconds", "0"], "--hello-seconds"),
            (["--admin-bind", "no address"], "no address"),
            (["--proxy-cidr", "proxy"], "'proxy'"),
            (["--web", "absent"], "absent"),
            (["--secret-file", "absent.key"], "absent.key"),
            (["--admin-token-file", "absent.key"], "absent.key"),
            (["--log-format", "xml"], "--log-format"),
        ):
            with self.subTest(arguments):
                result = run(LAIR, "serve", *arguments)
                self.assertIn(named, result.stderr)
                self.assertEqual(result.returncode, 1)

    def test_variables_stand_in_for_flags_and_a_flag_wins(self) -> None:
        variables = {"LAIR_WORLDS": "crowd,meadow", "LAIR_SET": "size=40,crowd:monsters=7", "LAIR_SEED": "5",
                     "LAIR_HELLO_SECONDS": "1"}
        server = self.start(LAIR, "serve", "--seed", "6", env=environment(**variables))
        port = int(server.wait_for_stderr(r"listening on 127\.0\.0\.1:(\d+)\n")[1])
        self.assertNotRegex(server.stderr(), r"127\.0\.0\.1:(7777|7780|7781)\b")
        self.assertRegex(server.stderr(), r"hosting crowd: 40 x 40 cells, 7 monsters, .*\n.* meadow: ")
        self.assertIn("opened crowd with seed 6\n", server.stderr())
        with socket.create_connection(("127.0.0.1", port)):
            server.wait_for_stderr("No Hello came within 1 s")
        self.assertEqual(server.stop(), 0)


class HelloTest(ProtocolTestCase):
    def test_each_refusal_has_its_reason(self) -> None:
        server = self.serve("meadow")
        for hello, reason, words in (
            ({"protocol_version": 0}, "unsupported_version", "version 0"),
            ({"protocol_version": 999}, "unsupported_version", "version 999"),
            ({"name": ""}, "bad_name", "1 to 32"),
            ({"name": "x" * 33}, "bad_name", "1 to 32"),
            ({"world": "medow"}, "unknown_world", "meadow"),
            ({"room": "nowhere"}, "unknown_room", "room"),
            ({"player_class": "wanderr"}, "unknown_class", "wanderer"),
            ({"player_class": "wolf"}, "unknown_class", "wolf"),
        ):
            with self.subTest(hello):
                close = self.assert_refused(server, reason, **hello)
                self.assertIn(words, close.message)
                self.assertFalse(close.retry)
                server.wait_for_stderr(f"refused .*: {reason}: {re.escape(close.message)}")

    def test_hello_comes_first_and_once(self) -> None:
        server = self.serve("meadow")
        early, twice = self.connect(server), self.join(server)
        early.send(input={"sequence": 1})
        twice.hello()
        self.assert_closed(early, "bad_message")
        self.assert_closed(twice, "bad_message")

    def test_a_full_room_refuses_until_a_seat_is_free(self) -> None:
        world = self.folder() / "cell.toml"
        world.write_text("format = 1\nmax_players = 1\n[map]\nwidth = 8\n[classes.player]\n")
        server = self.serve(str(world))
        first = self.join(server)
        close = self.assert_refused(server, "room_full", room="cell")
        self.assertTrue(close.retry and close.retry_after_ms)
        first.leave()
        server.wait_for_stderr("left cell")
        self.assertEqual(len(self.join(server, room="cell").snapshot().entities), 1)

    def test_a_client_gets_the_world_that_it_names_or_else_the_first(self) -> None:
        server = self.serve("meadow", "crowd", "--set", "monsters=0")
        for named, given in (("", "meadow"), ("crowd", "crowd")):
            client = self.connect(server)
            client.hello(world=named)
            self.assertEqual(client.receive().welcome.world, given)

    def test_a_name_with_markup_or_in_any_script_stays_text(self) -> None:
        server = self.serve("meadow")
        for name in ("<b>Ada</b> &amp;", "{} {0} %s %n %^", "狼" * 32):
            with self.subTest(name):
                snapshot = self.join(server, name=name).snapshot()
                self.assertIn(name, [entity.name for entity in snapshot.entities])
                server.wait_for_stderr(re.escape(name) + r" \(127\.0\.0\.1:\d+\) joined meadow\n")

    def test_escapes_are_refused_and_never_reach_the_log(self) -> None:
        server = self.serve("meadow")
        for text in ("\x1b[31mred", "two\nlines", "\x9b31m", "\u202eback", "nul\0"):
            for field, reason in (("name", "bad_name"), ("world", "unknown_world")):
                with self.subTest(field=field, text=text):
                    self.assert_refused(server, reason, **{field: text})
        self.assertEqual(server.stop(), 0)
        for line in server.stderr().removesuffix("\n").split("\n"):
            self.assertTrue(line.isprintable() and re.match(r"\d{4}-\d\d-\d\d ", line), repr(line))


class StopTest(ProtocolTestCase):
    def check_stop(self, number: int) -> None:
        server = self.serve("meadow", "--hello-seconds", "1000")
        # Connections are accepted in order, so the first is in by the time that the others are welcomed.
        clients = [self.connect(server), self.connect_web(server), self.join(server),
                   self.connect_web(server).enter()]
        server.popen.send_signal(number)
        for client in clients:
            self.assertTrue(self.assert_closed(client, "shutdown").retry)
        self.assertEqual(server.collect_until_exit(), 0)
        self.assertRegex(server.stderr(), r"stopped: joined 2, .*shutdown 4\n\Z")

    def test_term_tells_the_clients_and_exits_0(self) -> None:
        self.check_stop(signal.SIGTERM)

    def test_int_tells_the_clients_and_exits_0(self) -> None:
        self.check_stop(signal.SIGINT)

    def test_a_client_that_never_hangs_up_does_not_hold_the_server(self) -> None:
        server = self.serve("meadow")
        client = self.join(server)
        self.assertEqual(server.stop(), 0)
        self.assert_closed(client, "shutdown")
