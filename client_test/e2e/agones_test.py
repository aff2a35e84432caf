"""The life of a server in an Agones fleet, against a mock of the sidecar's REST interface."""
import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from typing import Any

from den import DenTestCase, make_token
from harness import DEADLINE_SECONDS, SECRET, Server, TestCase, environment, program, run, wait_for

COUNTER = "PATCH /v1beta1/counters/players"
STATE_AFTER = {"POST /ready": "Ready", "POST /allocate": "Allocated", "POST /shutdown": "Shutdown"}


class Sidecar(HTTPServer):
    """It has its port from the first, and refuses connections until `start`."""

    def __init__(self, test: TestCase) -> None:
        super().__init__(("127.0.0.1", 0), SidecarRequest, bind_and_activate=False)
        self.server_bind()
        test.addCleanup(self.server_close)
        self._test = test
        self.state = "Scheduled"
        self.count: Any = None
        self.calls: list[str] = []
        self.failing: set[str] = set()

    def start(self) -> None:
        self.server_activate()
        thread = threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True)
        thread.start()
        self._test.addCleanup(thread.join, DEADLINE_SECONDS)
        self._test.addCleanup(self.shutdown)

    def answer(self, call: str, body: bytes) -> tuple[int, Any]:
        self.calls.append(call)
        if call in self.failing:
            return 500, {"message": "not now"}
        if call == "GET /gameserver":
            return 200, {"object_meta": {"name": "lair-x"}, "status": {"state": self.state}}
        if call == COUNTER:
            self.count = json.loads(body)["count"]
            return 200, {"name": "players", "count": self.count}
        if call not in (*STATE_AFTER, "POST /health") or json.loads(body) != {}:
            return 404, {}
        self.state = STATE_AFTER.get(call, self.state)
        return 200, {}

    def wait_until(self, **wanted: str) -> None:
        wait_for(str(wanted), lambda: wanted.items() <= vars(self).items(), lambda: str(self.calls))

    def wait_for_pings(self, count: int) -> None:
        goal = self.calls.count("POST /health") + count
        wait_for("health pings", lambda: self.calls.count("POST /health") >= goal, lambda: str(self.calls))


class SidecarRequest(BaseHTTPRequestHandler):
    server: Sidecar

    def respond(self) -> None:
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        status, answer = self.server.answer(f"{self.command} {self.path}", body)
        self.send_response(status)
        self.end_headers()
        self.wfile.write(json.dumps(answer).encode())

    do_GET = do_POST = do_PATCH = respond

    def log_message(self, *_: Any) -> None:
        pass


class AgonesTest(DenTestCase):
    def host_beside(self, sidecar: Sidecar, *arguments: str, **variables: str) -> Server:
        return self.host(*arguments, AGONES_SDK_HTTP_PORT=str(sidecar.server_port), **variables)

    def test_the_whole_life_cycle_with_a_sidecar_that_starts_late(self) -> None:
        sidecar = Sidecar(self)
        server = self.host_beside(sidecar, "--empty-seconds", "3", LAIR_SECRET=SECRET)
        server.wait_for_stderr("the Agones sidecar does not answer")
        self.wait_for_ticks(server, 15)
        sidecar.start()
        sidecar.wait_until(state="Ready", count="0")
        # A server that is merely ready waits for longer than --empty-seconds.
        self.wait_for_ticks(server, 40)
        sidecar.wait_for_pings(1)
        self.assertEqual(sidecar.state, "Ready")
        self.assertEqual(server.stderr().count("does not answer: Connection refused"), 1)

        clients = [self.connect(server), self.connect_web(server)]
        sidecar.state = "Allocated"
        for subject, client in zip(("ada", "bea"), clients):
            client.enter(token=make_token(sub=subject, room="match-1"))
        server.wait_for_stderr("Agones has allocated the server")
        sidecar.wait_until(count="2")
        clients[0].leave()
        sidecar.wait_until(count="1", state="Allocated")
        clients[1].leave()
        sidecar.wait_until(count="0", state="Shutdown")

        # It stays up and healthy until the TERM that follows.
        sidecar.wait_for_pings(1)
        self.assert_refused(server, "draining", token=make_token())
        self.assertEqual(server.stop(), 0)
        self.assertEqual((sidecar.calls[0], sidecar.state), ("POST /ready", "Shutdown"))

    def test_an_allocated_server_that_nobody_comes_to_asks_for_shutdown_until_it_is_heard(self) -> None:
        sidecar = Sidecar(self)
        sidecar.failing = {COUNTER, "POST /shutdown"}
        sidecar.start()
        server = self.host_beside(sidecar, "--empty-seconds", "1")
        sidecar.wait_until(state="Ready")
        sidecar.state = "Allocated"
        server.wait_for_stderr("Agones refused /shutdown with 500: .*not now")
        sidecar.failing = set()
        sidecar.wait_until(state="Shutdown", count="0")

    def test_a_player_who_comes_with_no_allocation_allocates_the_server(self) -> None:
        sidecar = Sidecar(self)
        sidecar.start()
        self.join(self.host_beside(sidecar))
        sidecar.wait_until(state="Allocated", count="1")

    def test_a_sidecar_that_never_answers_holds_up_neither_play_nor_exit(self) -> None:
        sidecar = Sidecar(self)
        sidecar.server_activate()
        server = self.host_beside(sidecar)
        server.wait_for_stderr("the Agones sidecar does not answer: .*timed out")
        self.join(server).leave()
        self.assertEqual(server.stop(), 0)

    def test_a_bad_port_is_named(self) -> None:
        result = run(program("lair"), "serve", "meadow", env=environment(AGONES_SDK_HTTP_PORT="sidecar"))
        self.assertEqual((result.returncode, result.stderr),
                         (1, "lair: AGONES_SDK_HTTP_PORT: 'sidecar' is not a port\n"))
