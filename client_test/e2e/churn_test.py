"""Clients that come and go in numbers leave nothing behind. LAIR_TEST_CYCLES sets how many."""
import os
import resource
import sys

from den import DenTestCase, make_token
from harness import SECRET, Server, wait_for
from raw_client import RawClient, WebClient, open_descriptors, resident_bytes, without_quarantine

CYCLES = int(os.environ.get("LAIR_TEST_CYCLES", 400))
BATCH = 50
KIB = 1 << 10
# The server keeps its latest 10,000 results, and each cycle gives one.
RESULTS_KEPT = 10_000
RESULT_BYTES = 512


class ChurnTest(DenTestCase):
    def arrive(self, server: Server, by_web: int) -> RawClient:
        """With no cleanup, which would keep every client to the end."""
        if by_web:
            return WebClient(self.protocol, server.http_port, "/play", {})
        return RawClient(self.protocol, server.port)

    def run_batch(self, server: Server, first: int) -> None:
        """Each client joins, drops, resumes and leaves, in every mix of transports and kinds of room."""
        numbers = range(first, first + BATCH)
        old = {number: self.arrive(server, number & 1) for number in numbers}
        for number, client in old.items():
            room = f"match-{number}" if number % 5 == 1 else None
            client.hello(open_private_room=number % 5 == 0, token=make_token(sub=str(number), room=room))
        for number, client in old.items():
            client.snapshot()
            if number % 7:
                client.close()
        new = [self.arrive(server, number & 2).enter(**client.claim()) for number, client in old.items()]
        for client in new:
            client.send(leave={})
        for client in new:
            list(client.messages())
        for client in *old.values(), *new:
            client.close()

    def close_empty_rooms(self, server: Server) -> None:
        server.wait_for_total("seats", 0)
        for code, room in server.rooms().items():
            if room["private"]:
                server.admin("DELETE", f"rooms/{code}")
        self.wait_for_rooms(server, "den")

    def test_joins_drops_and_resumes_leave_nothing_behind(self) -> None:
        server = self.host("--threads", "2", LAIR_SECRET=SECRET, **without_quarantine())
        descriptors = open_descriptors(server)
        half = CYCLES // BATCH // 2 * BATCH
        memory = [resident_bytes(server)]
        for start in 0, half:
            for first in range(start, start + half, BATCH):
                self.run_batch(server, first)
                # Now and then, so that the peak does not depend on the machine's speed.
                if first // BATCH % 4 == 3:
                    self.close_empty_rooms(server)
            self.close_empty_rooms(server)
            wait_for("the descriptors to come back", lambda: open_descriptors(server) <= descriptors)
            memory.append(resident_bytes(server))
        print(f"\nresident KiB after 0, {half} and {2 * half} cycles:", *(size // KIB for size in memory),
              file=sys.stderr)
        totals = {f"lair_{name}_total": 2 * half for name in ("joins", "resumes", "results")}
        server.wait_for_metrics({**totals, "lair_seats": 0, "lair_room_failures_total": 0})
        new_results = min(2 * half, RESULTS_KEPT) - min(half, RESULTS_KEPT)
        self.assertLess(memory[2] - memory[1], 2048 * KIB + new_results * RESULT_BYTES)

    def test_a_flood_that_never_says_hello_disturbs_nobody(self) -> None:
        most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
        server = self.host()
        bystander = self.bystander(server)
        descriptors = open_descriptors(server)
        ports = server.port, server.http_port, server.admin_port
        # More than the 4,096 that may wait, where this process can have so many.
        flood = [RawClient(self.protocol, ports[number % 3]) for number in range(min(4500, most - 200))]
        for client in flood:
            self.addCleanup(client.close)
        for arrive in self.connect, self.connect_web:
            arrive(server).enter().leave()
        if len(flood) == 4500:
            self.assert_closed(flood[0], "hello_timeout")
        wait_for("the oldest to be closed", lambda: open_descriptors(server) <= descriptors + 4096)
        bystander.wait_for_unbroken_ticks(20)
        for client in flood:
            client.close()
        wait_for("the descriptors to come back", lambda: open_descriptors(server) <= descriptors)
