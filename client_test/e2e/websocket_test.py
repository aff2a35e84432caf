"""The game over WebSocket, frame by frame."""
import itertools
import struct

from den import DenTestCase
from harness import fetch, program, run, wait_for
from raw_client import BINARY, CLOSE, CONTINUATION, PING, PONG, TEXT, websocket_frame


class PlayTest(DenTestCase):
    def test_a_move_over_one_transport_is_seen_over_the_other(self) -> None:
        server = self.host()
        for arrive_walker, arrive_watcher in itertools.permutations((self.connect, self.connect_web)):
            with self.subTest(walker=arrive_walker.__name__):
                walker = arrive_walker(server).enter(name="walker")
                watcher = arrive_watcher(server).enter(name="watcher", spectate=True)
                start = watcher.snapshot()
                self.assertEqual([entity.name for entity in start.entities], ["walker"])

                def has_moved() -> bool:
                    walker.send(input={"move_x": 1000, "ack_tick": walker.snapshot().tick})
                    return bool(watcher.snapshot().self.x > start.self.x)

                wait_for("the walker to move", has_moved)
                walker.leave()

    def test_tcp_and_websocket_players_take_seats_in_one_room(self) -> None:
        server = self.host()
        self.join(server, name="tcp")
        names = [entity.name for entity in self.connect_web(server).enter(name="web").snapshot().entities]
        self.assertCountEqual(names, ["tcp", "web"])

    def test_a_welcome_of_over_64_kib_arrives_whole(self) -> None:
        server = self.serve("crowd", "--set", "size=1024,monsters=0")
        self.assertEqual(len(self.connect_web(server).enter().welcome.map.walls), 1024 * 1024 // 8)

    def test_both_transports_play_without_io_uring(self) -> None:
        server = self.serve("crowd", "--set", "size=1024,monsters=0", "--no-io-uring")
        for client in (self.connect(server), self.connect_web(server)):
            client.enter().send(ping={"nonce": 7})
            self.assertEqual(client.next("pong").nonce, 7)

    def test_a_message_may_come_in_fragments_with_pings_between(self) -> None:
        server = self.host()
        client = self.connect_web(server)
        client.enter()
        message = client.encode(say={"text": "in pieces"})
        frames = (websocket_frame(BINARY, message[:3], last=False) + websocket_frame(PING, b"there?")
                  + websocket_frame(CONTINUATION, message[3:5], last=False)
                  + websocket_frame(CONTINUATION, message[5:]))
        for start in range(0, len(frames), 7):
            client.socket.sendall(frames[start:start + 7])
            self.wait_for_ticks(server, 1)
        self.assertEqual(client.next("chat").text, "in pieces")
        self.assertEqual(client.pongs, [b"there?"])

    def test_a_hello_in_many_fragments_is_read_to_its_end(self) -> None:
        client = self.connect_web(self.host("--hello-seconds", "15"))
        hello = client.encode(hello={"protocol_version": 1, "name": "Ada", "token": "x" * 900})
        frames = [websocket_frame(CONTINUATION, bytes([byte]), last=False) for byte in hello]
        client.socket.sendall(b"".join([websocket_frame(BINARY, last=False), *frames,
                                        websocket_frame(CONTINUATION)]))
        self.assertEqual(client.next("welcome").room, "den")

    def test_a_ping_before_the_hello_is_answered(self) -> None:
        client = self.connect_web(self.host())
        client.socket.sendall(websocket_frame(PING, b"early"))
        client.enter()
        self.assertEqual(client.pongs, [b"early"])

    def test_a_close_frame_is_answered_and_only_drops_the_player(self) -> None:
        server = self.host()
        client = self.connect_web(server)
        client.enter()
        client.socket.sendall(websocket_frame(CLOSE, struct.pack("!H", 1001)))
        list(client.messages())
        self.assertIsNotNone(client.close_code)
        self.assertEqual(self.roster(server), [(client.welcome.player_id, False)])

    def test_the_close_frame_repeats_the_reason_and_as_much_of_the_sentence_as_fits(self) -> None:
        server = self.host()
        kicked, lost = self.connect_web(server).enter(), self.connect_web(server)
        server.admin("DELETE", f"rooms/den/players/{kicked.welcome.player_id}")
        close = self.assert_closed(kicked, "kicked")
        self.assertEqual((kicked.close_code, kicked.close_text), (4000 + close.reason, close.message))
        lost.hello(world="狼" * 60)
        close = self.assert_closed(lost, "unknown_world")
        self.assertEqual((lost.close_code, lost.close_text),
                         (4000 + close.reason, close.message.encode()[:123].decode(errors="ignore")))


class LimitTest(DenTestCase):
    def test_the_largest_message_is_that_of_tcp(self) -> None:
        server = self.host()
        client = self.connect_web(server).enter()
        largest = client.encode(say={"text": "x" * 4090})
        self.assertEqual(len(largest), 4096)
        client.socket.sendall(websocket_frame(BINARY, largest))
        self.assertIn("Not sent", client.next("chat").text)
        whole = websocket_frame(BINARY, bytes(4097))
        pieces = websocket_frame(BINARY, bytes(4096), last=False) + websocket_frame(CONTINUATION, b"x")
        for frames in whole, pieces:
            for client in self.connect_web(server), self.connect_web(server).enter():
                client.socket.sendall(frames)
                self.assert_closed(client, "frame_too_large")

    def test_a_huge_length_is_refused_on_its_header(self) -> None:
        server = self.host()
        self.bystander(server)
        for size in 1 << 20, 1 << 40, (1 << 63) - 1:
            with self.subTest(size):
                client = self.connect_web(server)
                client.enter()
                client.socket.sendall(struct.pack("!BBQ4x", 0x80 | BINARY, 0xff, size))
                list(client.messages())
                self.assertEqual(client.close_code, 1009)

    def test_a_broken_frame_closes_that_connection_alone(self) -> None:
        server = self.host()
        self.bystander(server)
        for fault, frame in (("no mask", b"\x82\x01x"), ("reserved opcode", websocket_frame(3)),
                             ("nothing to continue", websocket_frame(CONTINUATION)),
                             ("long ping", websocket_frame(PING, bytes(126))),
                             ("bad text", websocket_frame(TEXT, b"\xff"))):
            with self.subTest(fault):
                client = self.connect_web(server)
                client.enter()
                client.socket.sendall(frame)
                list(client.messages())
                self.assertIn(client.close_code, (1002, 1007))

    def test_what_is_no_client_message_is_a_bad_message(self) -> None:
        client = self.connect_web(self.host()).enter()
        client.socket.sendall(websocket_frame(TEXT, b'{"hello": {}}'))
        self.assert_closed(client, "bad_message")

    def test_a_flood_of_any_frame_closes_that_connection_alone(self) -> None:
        server = self.host("--stall-seconds", "15")
        self.bystander(server)
        for name, frames in (("messages", websocket_frame(BINARY, b"\x0a\x00") * 10000),
                             ("pings", websocket_frame(PING) * 10000),
                             ("pongs", websocket_frame(PONG) * 10000),
                             ("empty fragments", websocket_frame(BINARY, last=False)
                              + websocket_frame(CONTINUATION, last=False) * 10000)):
            with self.subTest(name):
                client = self.connect_web(server).enter()
                client.socket.sendall(frames)
                self.assert_closed(client, "too_many_messages")
        early = self.connect_web(server)
        early.socket.sendall(websocket_frame(PING) * 10000)
        self.assert_closed(early, "too_many_messages")

    def test_a_socket_with_no_hello_times_out(self) -> None:
        self.assert_closed(self.connect_web(self.host("--hello-seconds", "2")), "hello_timeout")


class HandshakeTest(DenTestCase):
    def test_a_bad_handshake_is_refused(self) -> None:
        server = self.host()
        self.assertEqual(fetch(server.http_port, "/play").status, 400)
        self.assertEqual(fetch(server.http_port, "/play", "POST").status, 405)
        for header, value, status in (("Sec-WebSocket-Key", "", 400), ("Sec-WebSocket-Key", "x" * 99, 400),
                                      ("Upgrade", "h2c", 400), ("Connection", "close", 400),
                                      ("Sec-WebSocket-Version", "8", 426)):
            with self.subTest(header=header, value=value):
                self.assertEqual(self.connect_web(server, {header: value}).status, status)

    def test_only_pages_of_the_same_host_or_a_listed_one_may_play(self) -> None:
        server = self.host("--allow-origin", "https://friend.test/,http://other.test:8000")
        own = f"127.0.0.1:{server.http_port}"
        for origin, status in (("", 101), (f"http://{own}", 101), (f"https://{own}", 101),
                               ("https://friend.test", 101), ("http://other.test:8000", 101),
                               ("http://friend.test", 403), ("https://friend.test.foe.test", 403),
                               ("http://other.test", 403), ("http://127.0.0.1:1", 403), ("null", 403),
                               (f"http://{own}@foe.test", 403), (f"http://foe.test/{own}", 403)):
            with self.subTest(origin):
                self.assertEqual(self.connect_web(server, {"Origin": origin}).status, status)
        proxied = {"Host": "Game.test", "Origin": "https://game.test"}
        self.assertEqual(self.connect_web(server, proxied).status, 101)
        server.wait_for_stderr("refused a page from http://friend.test: see --allow-origin")
        for origin, allowed in ("https://friend.test", "*"), ("https://foe.test", None):
            headers = fetch(server.http_port, "/rooms", headers={"Origin": origin}).headers
            self.assertEqual(headers["Access-Control-Allow-Origin"], allowed)

    def test_an_origin_is_read_as_a_browser_writes_it_or_stops_the_start(self) -> None:
        server = self.host("--allow-origin", "HTTPS://Friend.test:443")
        self.assertEqual(self.connect_web(server, {"Origin": "https://friend.test"}).status, 101)
        for origin in "friend.test", "localhost:5173", "https://friend.test/game", "https://*.friend.test":
            with self.subTest(origin):
                result = run(program("lair"), "serve", "meadow", "--allow-origin", origin)
                self.assertEqual(result.returncode, 1)
                self.assertIn(f"--allow-origin: '{origin}' is not", result.stderr)

    def test_a_star_lets_every_origin_play(self) -> None:
        self.connect_web(self.host("--allow-origin", "*"), {"Origin": "https://any.test"}).enter().snapshot()
