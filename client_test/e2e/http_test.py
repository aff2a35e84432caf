"""The HTTP ports: pages, bad requests, and the limits on one address."""
import gzip
import select
import socket

from den import DenTestCase
from harness import DEADLINE_SECONDS, Server, fetch, wait_for
from raw_client import WebClient, open_descriptors


class PagesTest(DenTestCase):
    def setUp(self) -> None:
        super().setUp()
        self.outside = self.folder()
        self.files = {"index.html": b"<p>game", "debug.html": b"<p>debugger", "assets/a b.js": b"let a;",
                      "big.wasm": bytes(range(256)) * 32768, ".env": b"hidden", ".git/config": b"hidden",
                      "../private.txt": b"hidden", "../web-old/index.html": b"hidden"}
        for name, content in self.files.items():
            file = (self.outside / "web" / name).resolve()
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content)
        self.server = self.host("--web", str(self.outside / "web"))

    def test_each_file_comes_with_its_type_and_the_content_policy(self) -> None:
        for path, name, kind in (("/", "index.html", "text/html"), ("/?from=link", "index.html", "text/html"),
                                 ("/?a[]=1&b=%zz|{}", "index.html", "text/html"),
                                 ("/assets/a%20b.js", "assets/a b.js", "text/javascript"),
                                 ("/big.wasm", "big.wasm", "application/wasm")):
            with self.subTest(path):
                page = fetch(self.server.http_port, path)
                self.assertEqual((page.status, page.headers.get_content_type()), (200, kind))
                self.assertEqual(page.body, self.files[name])
                self.assertIn("default-src 'self'", page.headers["Content-Security-Policy"])
                self.assertEqual(page.headers["X-Content-Type-Options"], "nosniff")
        self.assertEqual(fetch(self.server.admin_port, "/").body, self.files["debug.html"])

    def test_a_file_comes_compressed_and_then_not_at_all_until_it_changes(self) -> None:
        page = fetch(self.server.http_port, "/big.wasm", headers={"Accept-Encoding": "br, gzip"})
        self.assertEqual((page.headers["Content-Encoding"], gzip.decompress(page.body)),
                         ("gzip", self.files["big.wasm"]))
        refused = fetch(self.server.http_port, "/big.wasm", headers={"Accept-Encoding": "gzip;q=0"})
        self.assertEqual(refused.body, self.files["big.wasm"])
        known = {"If-None-Match": page.headers["ETag"]}
        again = fetch(self.server.http_port, "/big.wasm", headers=known)
        self.assertEqual((again.status, again.body), (304, b""))
        (self.outside / "web/big.wasm").write_bytes(b"new")
        later = self.host("--web", str(self.outside / "web"))
        self.assertEqual(fetch(later.http_port, "/big.wasm", headers=known).body, b"new")

    def test_a_file_that_is_already_compressed_says_so_and_has_the_type_of_its_content(self) -> None:
        (self.outside / "web/game.wasm.br").write_bytes(b"packed")
        page = fetch(self.host("--web", str(self.outside / "web")).http_port, "/game.wasm.br")
        self.assertEqual((page.headers["Content-Encoding"], page.headers.get_content_type(), page.body),
                         ("br", "application/wasm", b"packed"))

    def test_a_path_outside_the_pages_is_404_in_every_spelling(self) -> None:
        for path in ("/absent", "/assets", "/assets/", "/.env", "/.git/config", "/../private.txt",
                     "/assets/../../private.txt", "/%2e%2e/private.txt", "/%2e%2e%2fprivate.txt",
                     "/..%5cprivate.txt", "/%252e%252e/private.txt", "/%c0%ae%c0%ae/private.txt",
                     "/....//private.txt", "/../web-old/index.html", "/../web/index.html", "/index.html%00",
                     f"{self.outside}/private.txt", f"/{self.outside}/private.txt", "/assets%2fa%20b.js"):
            for port in self.server.http_port, self.server.admin_port:
                with self.subTest(path=path, port=port):
                    self.assertEqual(fetch(port, path).status, 404)

    def test_head_has_no_body_and_other_methods_are_405(self) -> None:
        with socket.create_connection(("127.0.0.1", self.server.http_port), DEADLINE_SECONDS) as connection:
            connection.sendall(b"HEAD / HTTP/1.1\r\nHost: localhost\r\n\r\n")
            self.assertRegex(connection.makefile("rb").read(),
                             rb"(?s)\AHTTP/1.1 200 .*Content-Length: 7\r\n.*\r\n\r\n\Z")
        for method in "POST", "PUT", "DELETE":
            refusal = fetch(self.server.http_port, "/", method)
            self.assertEqual((refusal.status, refusal.headers["Allow"]), (405, "GET, HEAD"))

    def test_a_client_that_does_not_read_its_page_is_closed(self) -> None:
        server = self.host("--web", str(self.outside / "web"), "--stall-seconds", "1")
        descriptors = open_descriptors(server)
        with socket.socket() as connection:
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
            connection.settimeout(DEADLINE_SECONDS)
            connection.connect(("127.0.0.1", server.http_port))
            connection.sendall(b"GET /big.wasm HTTP/1.1\r\nHost: localhost\r\n\r\n")
            self.assertEqual(connection.recv(1), b"H")
            wait_for("the server to hang up", lambda: open_descriptors(server) <= descriptors)


class BadRequestTest(DenTestCase):
    def open(self, port: int, request: bytes) -> socket.socket:
        connection = socket.create_connection(("127.0.0.1", port), DEADLINE_SECONDS)
        self.addCleanup(connection.close)
        connection.sendall(request)
        return connection

    def status(self, connection: socket.socket) -> int:
        """The server must hang up after its answer."""
        with connection, connection.makefile("rb") as reader:
            return int(reader.read().split()[1])

    def test_malformed_and_oversized_requests_close_that_connection_alone(self) -> None:
        server = self.host()
        self.bystander(server)
        get, post = b"GET /healthz HTTP/1.1\r\n", b"POST /admin/reload HTTP/1.1\r\n"
        chunked = post + b"Transfer-Encoding: chunked\r\n\r\n"
        for request, status in ((b"\x16\x03\x01\x02\x00\x01\r\n\r\n", 400), (b"GET /\r\n\r\n", 400),
                                (b"GET /%zz HTTP/1.1\r\n\r\n", 400), (b"GET healthz HTTP/1.1\r\n\r\n", 400),
                                (get + b"no colon\r\n\r\n", 400), (post + b"Content-Length: -1\r\n\r\n", 400),
                                (b"GET /" + b"a" * 20000, 431), (get + b"Cookie: " + b"a" * 20000, 431),
                                (get + b"A: b\r\n" * 9000, 431),
                                (post + b"Content-Length: 99999999999\r\n\r\n", 413),
                                (chunked + b"100\r\n%b\r\n" % bytes(256) * 100, 413),
                                (chunked + b"1;" + b"a" * 20000, 431)):
            for port in server.http_port, server.admin_port:
                with self.subTest(request=request[:80], port=port):
                    self.assertEqual(self.status(self.open(port, request)), status)

    def test_a_trickle_does_not_extend_the_time_for_a_request(self) -> None:
        server = self.host("--hello-seconds", "1")
        silent, slow = self.open(server.admin_port, b""), self.open(server.http_port, b"GET /")
        for _ in range(int(DEADLINE_SECONDS * 5)):
            if select.select([slow], [], [], 0.2)[0]:
                break
            slow.sendall(b"a")
        else:
            self.fail("the server is still waiting")
        self.assertEqual((self.status(slow), self.status(silent)), (408, 408))


class AddressTest(DenTestCase):
    """Loopback has no limits, so these pose as a proxy. The addresses are only ever text in a header."""

    def forwarded(self, server: Server, addresses: str) -> WebClient:
        return self.connect_web(server, {"X-Forwarded-For": addresses})

    def test_connections_are_counted_for_the_forwarded_address(self) -> None:
        server = self.host("--proxy-cidr", "127.0.0.1", "--connections-per-address", "2",
                           "--trusted-cidr", "198.51.100.0/24")
        first = self.forwarded(server, "192.0.2.1").enter(name="Ada")
        server.wait_for_stderr(r"Ada \(192\.0\.2\.1\) joined")
        for addresses, status in (("192.0.2.1", 101), ("192.0.2.1", 429), ("::ffff:192.0.2.1", 429),
                                  ("127.0.0.1, 192.0.2.1", 429), ("192.0.2.1, 127.0.0.1", 429),
                                  ("192.0.2.1, 192.0.2.2", 101),
                                  ("2001:db8::1", 101), ("2001:db8::2", 101), ("2001:db8::3", 429),
                                  ("2001:db8:0:1::1", 101), *[("198.51.100.7", 101)] * 3):
            with self.subTest(addresses):
                self.assertEqual(self.forwarded(server, addresses).status, status)
        first.leave()
        wait_for("the address to get in again", lambda: self.forwarded(server, "192.0.2.1").status == 101)

    def test_the_limits_hold_behind_a_proxy_on_this_host_with_no_flag(self) -> None:
        server = self.host("--connections-per-address", "1")
        self.assertEqual([self.forwarded(server, f"192.0.2.{last}").status for last in (1, 1, 2)],
                         [101, 429, 101])
        self.join(server, name="Ada")
        server.wait_for_stderr("Ada .* joined")
        self.assertNotIn("proxy", server.stderr())

    def test_a_forwarded_address_counts_without_its_port(self) -> None:
        server = self.host("--connections-per-address", "1")
        for address, status in (("203.0.113.7:5123", 101), ("203.0.113.7:5124", 429), ("203.0.113.7", 429),
                                ("203.0.113.8:5123", 101), ("[2001:db8::7]:5123", 101), ("2001:db8::7", 429)):
            with self.subTest(address):
                self.assertEqual(self.forwarded(server, address).status, status)

    def test_the_first_request_by_a_proxy_that_hides_its_clients_is_warned_of(self) -> None:
        for headers in ({"Host": "game.test"}, {"Origin": "https://game.test"}, {"X-Real-IP": "192.0.2.1"},
                        {"X-Forwarded-For": "unknown"}):
            with self.subTest(headers):
                server = self.host()
                fetch(server.http_port, "/", headers=headers)
                server.wait_for_stderr("no limit on addresses holds for its clients.*X-Forwarded-For")

    def test_codes_can_be_guessed_no_faster_than_joins(self) -> None:
        server = self.host("--joins-per-minute", "1")
        guesses = [fetch(server.http_port, "/room", "POST", {"X-Forwarded-For": "192.0.2.1"}, code).status
                   for code in ("guess", "den")]
        self.assertEqual(guesses, [404, 429])

    def check_rate(self, flag: str, reason: str, **hello: bool) -> Server:
        # At one a minute, the allowance cannot come back during the test.
        server = self.host("--proxy-cidr", "127.0.0.1", flag, "1")
        self.forwarded(server, "192.0.2.1").enter(**hello)
        again = self.forwarded(server, "192.0.2.1")
        again.hello(**hello)
        self.assertTrue(self.assert_closed(again, reason).retry_after_ms)
        self.forwarded(server, "192.0.2.2").enter(**hello)
        return server

    def test_one_address_may_join_only_so_often(self) -> None:
        server = self.check_rate("--joins-per-minute", "too_many_joins")
        guesser = self.forwarded(server, "192.0.2.1")
        guesser.hello(room="den", resume_token="a guess")
        self.assert_closed(guesser, "too_many_joins")

    def test_one_address_may_open_only_so_many_rooms(self) -> None:
        server = self.check_rate("--rooms-per-minute", "too_many_rooms", open_private_room=True)
        self.assertEqual(self.forwarded(server, "192.0.2.1").enter().welcome.room, "den")
