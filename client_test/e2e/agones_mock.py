"""Agones as Lair meets it: the sidecar of one GameServer of the shipped fleet, and the allocator.

As in the real sidecar, a call is answered first and applied later, the queue holds only the last state that
was asked for, /ready takes even an allocated server to Ready, and a count must be within the capacity.
"""
import json
import threading
import time
from http.server import BaseHTTPRequestHandler, HTTPServer
from typing import Any, Callable, Optional

import yaml

from harness import DEADLINE_SECONDS, TestCase, wait_for
from shipped import DOCKER

COUNTER = "/v1beta1/counters/players"
STATE_AFTER = {"POST /ready": "RequestReady", "POST /allocate": "Allocated", "POST /shutdown": "Shutdown"}
LAST_ALLOCATED = "agones.dev/last-allocated"
QUEUE_SECONDS = 0.5  # The sidecar's default rate limit.


def manifest(name: str) -> Any:
    return yaml.safe_load((DOCKER / f"agones/{name}.yaml").read_text())


class Sidecar(HTTPServer):
    """It has its port from the first, and refuses connections until `start`."""

    def __init__(self, test: TestCase, name: str = "lair-x", capacity: Optional[int] = None) -> None:
        super().__init__(("127.0.0.1", 0), SidecarRequest, bind_and_activate=False)
        self.server_bind()
        test.addCleanup(self.server_close)
        self._test = test
        self.lock = threading.RLock()

        # The GameServer, as the API server has it.
        fleet = manifest("fleet")
        template = fleet["spec"]["template"]
        self.name = name
        self.state = "Scheduled"
        self.labels = {"agones.dev/fleet": fleet["metadata"]["name"]}
        self.annotations = dict(template["metadata"]["annotations"])
        self.count = template["spec"]["counters"]["players"]["count"]
        self.capacity = capacity or template["spec"]["counters"]["players"]["capacity"]

        self._queued_state: Optional[str] = None
        self._queued_counter: dict[str, int] = {}
        self._due = 0.0

        self.calls: list[str] = []
        self.refusals: list[str] = []
        # Faults: the API server is away; calls that fail; calls that work but whose answers are lost.
        self.is_queue_stuck = False
        self.failing: set[str] = set()
        self.unanswered: set[str] = set()
        # What happens in the cluster just before a call is handled.
        self.before: dict[str, Callable[[], Any]] = {}

    def start(self) -> "Sidecar":
        self.server_activate()
        thread = threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True)
        thread.start()
        self._test.addCleanup(thread.join, DEADLINE_SECONDS)
        self._test.addCleanup(self.shutdown)
        return self

    def service_actions(self) -> None:
        """The sidecar's queue and Agones's controller, between requests."""
        with self.lock:
            if self.state == "RequestReady":
                self.state = "Ready"
            if not self._queued_state and not self._queued_counter:
                self._due = time.monotonic() + QUEUE_SECONDS
            if self.is_queue_stuck or time.monotonic() < self._due:
                return
            if self._queued_state and self.state != "Shutdown":
                self.set_state(self._queued_state)
            self.count, self.capacity = self._projected_counter()
            self._queued_state, self._queued_counter = None, {}

    def set_state(self, state: str) -> None:
        self.state = state
        if state == "Allocated":
            self.annotations[LAST_ALLOCATED] = str(int(self.annotations.get(LAST_ALLOCATED, 0)) + 1)

    def retire(self) -> None:
        """What a rollout does to a server in use."""
        with self.lock:
            self.labels.update(manifest("fleet")["spec"]["allocationOverflow"]["labels"])

    def answer(self, call: str, body: bytes) -> tuple[int, Any]:
        with self.lock:
            self.before.get(call, lambda: None)()
            self.calls.append(call)
            try:
                if call in self.failing:
                    raise ValueError("not now")
                return 200, self._handle(call, json.loads(body or "{}"))
            except ValueError as error:
                self.refusals.append(f"{call}: {error}")
                return 500, {"code": 2, "message": str(error), "details": []}

    def _handle(self, call: str, body: Any) -> Any:
        if call == "GET /gameserver":
            meta = {"name": self.name, "labels": dict(self.labels), "annotations": dict(self.annotations)}
            counters = {"players": {"count": str(self.count), "capacity": str(self.capacity)}}
            return {"object_meta": meta, "status": {"state": self.state, "counters": counters}}
        if call == f"PATCH {COUNTER}":
            self._queue_counter({key: int(value) for key, value in body.items()})
        if call.endswith(COUNTER):
            count, capacity = self._projected_counter()
            return {"name": "players", "count": str(count), "capacity": str(capacity)}
        if call in STATE_AFTER:
            self._queued_state = STATE_AFTER[call]
        elif call != "POST /health":
            raise ValueError("no such route")
        return {}

    def _queue_counter(self, update: dict[str, int]) -> None:
        difference = update.get("countDiff", 0)
        if not difference and not update.keys() & {"count", "capacity"}:
            raise ValueError("invalid argument. Malformed CounterUpdateRequest")
        earlier = 0 if "count" in update else self._queued_counter.get("countDiff", 0)
        queued = {**self._queued_counter, **update, "countDiff": earlier + difference}
        count = queued.get("count", self.count) + queued["countDiff"]
        if (difference or "count" in update) and not 0 <= count <= queued.get("capacity", self.capacity):
            raise ValueError("out of range. Count must be within range [0,Capacity]")
        self._queued_counter = queued

    def _projected_counter(self) -> tuple[int, int]:
        queued = {"count": self.count, "capacity": self.capacity, "countDiff": 0, **self._queued_counter}
        return max(0, min(queued["count"] + queued["countDiff"], queued["capacity"])), queued["capacity"]

    def wait_until(self, **wanted: Any) -> None:
        def holds() -> bool:
            with self.lock:
                return all(getattr(self, key) == value for key, value in wanted.items())

        wait_for(str(wanted), holds, lambda: f"{self.state}, {self.count} of {self.capacity}: {self.calls}")

    def wait_for_pings(self, count: int) -> None:
        """Between two pings Lair reads the GameServer and acts on it."""
        goal = self.calls.count("POST /health") + count
        wait_for("health pings", lambda: self.calls.count("POST /health") >= goal, lambda: str(self.calls))


class SidecarRequest(BaseHTTPRequestHandler):
    server: Sidecar

    def respond(self) -> None:
        call = f"{self.command} {self.path}"
        status, answer = self.server.answer(call, self.rfile.read(int(self.headers.get("Content-Length", 0))))
        if call not in self.server.unanswered:
            self.send_response(status)
            self.end_headers()
            self.wfile.write(json.dumps(answer).encode())

    do_GET = do_POST = do_PATCH = respond

    def log_message(self, *_: Any) -> None:
        pass


def matches(selector: Any, sidecar: Sidecar) -> bool:
    expressions, counter = selector.get("matchExpressions", []), selector["counters"]["players"]
    assert all(one["operator"] == "DoesNotExist" for one in expressions), "the mock knows no other operator"
    assert counter.keys() <= {"minAvailable", "minCount"}, "the mock knows no other bound"
    return (selector["matchLabels"].items() <= sidecar.labels.items()
            and not any(one["key"] in sidecar.labels for one in expressions)
            and selector["gameServerState"] == sidecar.state
            and sidecar.count >= counter.get("minCount", 0)
            and sidecar.capacity - sidecar.count >= counter.get("minAvailable", 0))


def allocate(*fleet: Sidecar) -> Optional[Sidecar]:
    """Submits allocation.yaml. None is `UnAllocated`."""
    request = manifest("allocation")["spec"]
    action = request["counters"]["players"]
    assert action["action"] == "Increment"
    for selector in request["selectors"]:
        for sidecar in sorted(fleet, key=lambda one: (one.capacity - one.count, one.name)):
            with sidecar.lock:
                if matches(selector, sidecar):
                    sidecar.set_state("Allocated")
                    sidecar.count = min(sidecar.count + action["amount"], sidecar.capacity)
                    return sidecar
    return None
