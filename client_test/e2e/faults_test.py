"""Clients that misbehave on real sockets. Each may lose its own connection, and nothing more."""
import random
import resource
import select
import time

from harness import DEADLINE_SECONDS, environment, wait_for
from raw_client import (ProtocolTestCase, cpu_seconds, open_descriptors, resident_bytes, varint,
                        without_quarantine)

MIB = 1 << 20


class FaultsTest(ProtocolTestCase):
    def test_a_client_that_stops_reading_is_closed_and_costs_nothing(self) -> None:
        server = self.serve("crowd", "--set", "size=32,monsters=400", "--stall-seconds", "4",
                            "--silence-seconds", "1000", env=environment(**without_quarantine()))
        bystander = self.bystander(server)
        stalled = [self.join(server, name="stalled") for _ in range(10)]
        joined_at = len(bystander.ticks)
        wait_for("the first snapshots", lambda: len(bystander.ticks) > joined_at + 5)
        before = resident_bytes(server)
        growth = []

        def all_closed() -> bool:
            growth.append(resident_bytes(server) - before)
            return server.stderr().count("left crowd: not_reading: ") == len(stalled)

        wait_for("ten reasons in the log", all_closed, server.stderr)
        self.assertLess(max(growth), 4 * MIB)
        last_sent = 0
        for client in stalled:
            messages = list(client.messages())
            self.assertEqual(messages[-1].close.reason, self.protocol.Close.REASON_NOT_READING)
            # The kernel would have taken all 80. The server builds only those of a round trip and 250 ms.
            self.assertLess(sum(message.HasField("snapshot") for message in messages), 30)
            last_sent = max(last_sent, *(message.snapshot.tick for message in messages))
        # The bystander was served while they were not. On a busy machine it can miss some ticks by itself.
        bystander.wait_for_unbroken_ticks(10)
        self.assertGreater(sum(last_sent < tick <= last_sent + 50 for tick in bystander.ticks), 10)

    def test_http_closes_that_connection_alone(self) -> None:
        server = self.serve("meadow")
        self.bystander(server)
        client = self.connect(server)
        client.socket.sendall(b"GET /index.html HTTP/1.1\r\nHost: localhost\r\nUser-Agent: a web browser\r\n"
                              b"Accept: text/html\r\n\r\n")
        self.assert_closed(client, "bad_message")
        server.wait_for_stderr(r"refused 127\.0\.0\.1:\d+: bad_message: ")

    def test_noise_closes_that_connection_alone(self) -> None:
        server = self.serve("meadow")
        self.bystander(server)
        for seed in range(20):
            with self.subTest(seed=seed):
                client = self.join(server) if seed % 2 else self.connect(server)
                client.socket.sendall(random.Random(seed).randbytes(8192))
                self.assert_closed(client, "bad_message|frame_too_large")

    def test_a_huge_length_is_refused_on_its_prefix(self) -> None:
        server = self.serve("meadow", env=environment(**without_quarantine()))
        self.bystander(server)
        before = resident_bytes(server)
        for prefix in (varint(4097), varint(1 << 30), varint(1 << 32), varint((1 << 64) - 1), b"\x80" * 16):
            for arrive in (self.connect, self.join):
                with self.subTest(prefix=prefix, arrive=arrive.__name__):
                    client = arrive(server)
                    client.socket.sendall(prefix)
                    self.assert_closed(client, "frame_too_large")
        self.assertLess(resident_bytes(server) - before, 16 * MIB)

    def test_one_byte_a_second_does_not_extend_the_time_for_hello(self) -> None:
        server = self.serve("meadow", "--hello-seconds", "3")
        self.bystander(server)
        client = self.connect(server)
        client.socket.sendall(varint(4096))
        for _ in range(int(DEADLINE_SECONDS)):
            if select.select([client.socket], [], [], 1)[0]:
                break
            client.socket.sendall(b"x")
        else:
            self.fail("the server is still waiting")
        self.assertIn("3 s", self.assert_closed(client, "hello_timeout").message)

    def test_running_out_of_descriptors_spins_neither_cpu_nor_log(self) -> None:
        server = self.serve("meadow", "--hello-seconds", "1000", "--threads", "1",
                            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (64, 64)))
        bystander = self.bystander(server)
        descriptors = open_descriptors(server)
        began, cpu = time.monotonic(), cpu_seconds(server)
        clients = [self.connect(server) for _ in range(100)]
        for client in clients[::2]:
            client.hello()
        server.wait_for_stderr("cannot accept a connection: Too many open files")

        ticks = len(bystander.ticks)
        wait_for("three seconds of play", lambda: len(bystander.ticks) > ticks + 60, server.stderr)
        self.assertLess(cpu_seconds(server) - cpu, (time.monotonic() - began) / 3)
        # A burst of 20 lines, and then one a second.
        self.assertLess(server.stderr().count("cannot accept"), 25 + time.monotonic() - began)

        for client in clients:
            client.close()
        self.assertTrue(self.join(server).snapshot().entities)
        wait_for("the descriptors to come back", lambda: open_descriptors(server) <= descriptors + 1)

    def test_a_silent_client_is_pinged_and_then_closed(self) -> None:
        messages = list(self.join(self.serve("meadow", "--silence-seconds", "3")).messages())
        self.assertTrue(any(message.HasField("ping") for message in messages))
        self.assertEqual(messages[-1].close.reason, self.protocol.Close.REASON_SILENT)

    def test_a_flood_of_messages_closes_that_connection_alone(self) -> None:
        server = self.serve("meadow")
        self.bystander(server)
        client = self.join(server)
        client.socket.sendall(client.frame(input={"sequence": 1}) * 5000)
        self.assert_closed(client, "too_many_messages")
