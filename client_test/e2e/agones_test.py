"""The life of a server in the shipped Agones fleet, against a mock of Agones."""
from typing import Any

from agones_mock import COUNTER, STATE_AFTER, Sidecar, allocate, manifest
from den import DenTestCase, make_token
from harness import SECRET, Server, TestCase, environment, program, run
from shipped import serve_settings

FLEET = manifest("fleet")["spec"]
GAME_SERVER = FLEET["template"]["spec"]
POD = GAME_SERVER["template"]["spec"]
VARIABLES = {one["name"]: one for one in POD["containers"][0]["env"]}
CAPACITY = GAME_SERVER["counters"]["players"]["capacity"]
PARTY = manifest("allocation")["spec"]["counters"]["players"]["amount"]


class AgonesTestCase(DenTestCase):
    def host_beside(self, sidecar: Sidecar, *arguments: str, **variables: Any) -> Server:
        return self.host(*arguments, AGONES_SDK_HTTP_PORT=str(sidecar.server_port), LAIR_DRAIN_SECONDS="0",
                         **variables)

    def host_ready(self, *arguments: str, **options: Any) -> tuple[Sidecar, Server]:
        """The sidecar must refuse no call."""
        sidecar = Sidecar(self, **options).start()
        self.addCleanup(lambda: self.assertEqual(sidecar.refusals, []))
        server = self.host_beside(sidecar, *arguments)
        sidecar.wait_until(state="Ready")
        return sidecar, server


class LifeCycleTest(AgonesTestCase):
    def test_the_whole_life_cycle_with_a_sidecar_that_starts_late(self) -> None:
        sidecar = Sidecar(self)
        server = self.host_beside(sidecar, "--empty-seconds", "3", LAIR_SECRET=SECRET)
        server.wait_for_stderr("the Agones sidecar does not answer")
        self.wait_for_ticks(server, 15)
        sidecar.start().wait_until(state="Ready")
        # A server that is merely ready waits for longer than --empty-seconds.
        sidecar.wait_for_pings(8)
        self.assertEqual(sidecar.state, "Ready")
        self.assertEqual(server.stderr().count("does not answer: Connection refused"), 1)

        clients = [self.connect(server), self.connect_web(server)]
        # Lair hears of the allocation once the party is in, so --empty-seconds cannot run out before that.
        sidecar.failing = {"GET /gameserver"}
        self.assertIs(allocate(sidecar), sidecar)
        for subject, client in zip(("ada", "bea"), clients):
            client.enter(token=make_token(sub=subject, room="match-1"))
        sidecar.failing = set()
        server.wait_for_stderr("Agones has allocated the server")
        for client in clients:
            client.leave()
        sidecar.wait_until(state="Shutdown", count=0, capacity=0)

        # It stays up and healthy until the TERM that follows.
        sidecar.wait_for_pings(1)
        self.assert_refused(server, "draining", token=make_token())
        self.assertEqual(server.stop(), 0)
        self.assertEqual([sidecar.calls.count(f"POST /{call}") for call in ("ready", "shutdown")], [1, 1])

    def test_an_allocated_server_that_nobody_comes_to_asks_for_shutdown_until_it_is_heard(self) -> None:
        sidecar = Sidecar(self).start()
        sidecar.failing = {f"PATCH {COUNTER}", "POST /shutdown"}
        server = self.host_beside(sidecar, "--empty-seconds", "1")
        sidecar.wait_until(state="Ready")
        allocate(sidecar)
        server.wait_for_stderr("Agones refused /shutdown with 500: .*not now")
        sidecar.failing = set()
        sidecar.wait_until(state="Shutdown", capacity=0)

    def test_each_allocation_starts_the_wait_for_players_again(self) -> None:
        sidecar, _ = self.host_ready("--empty-seconds", "3")
        sidecar.before["GET /gameserver"] = lambda: allocate(sidecar)
        sidecar.wait_for_pings(10)
        self.assertEqual((sidecar.state, sidecar.capacity), ("Allocated", CAPACITY))
        sidecar.before.clear()
        sidecar.wait_until(state="Shutdown")

    def test_a_player_who_comes_with_no_allocation_allocates_the_server(self) -> None:
        sidecar, server = self.host_ready()
        self.join(server)
        sidecar.wait_until(state="Allocated", count=1)

    def test_term_asks_for_shutdown_last(self) -> None:
        sidecar, server = self.host_ready()
        self.join(server)
        self.assertEqual(server.stop(), 0)
        self.assertEqual([call for call in sidecar.calls if call in STATE_AFTER][-1], "POST /shutdown")
        sidecar.wait_until(state="Shutdown")

    def test_a_ready_whose_answer_is_lost_is_not_sent_again_to_an_allocated_server(self) -> None:
        sidecar = Sidecar(self).start()
        sidecar.unanswered = {"POST /ready"}
        sidecar.before["GET /gameserver"] = lambda: sidecar.count or allocate(sidecar)
        self.host_beside(sidecar).wait_for_stderr("Agones has allocated the server")
        sidecar.wait_for_pings(12)
        self.assertEqual((sidecar.state, sidecar.calls.count("POST /ready")), ("Allocated", 1))

    def test_a_ready_that_was_not_heard_is_sent_again(self) -> None:
        sidecar = Sidecar(self).start()
        sidecar.failing = {"POST /ready"}
        self.host_beside(sidecar).wait_for_stderr("Agones refused /ready")
        sidecar.failing = set()
        sidecar.wait_until(state="Ready")

    def test_an_allocation_that_a_late_ready_undid_is_made_again(self) -> None:
        sidecar, _ = self.host_ready()
        with sidecar.lock:
            allocate(sidecar)
            sidecar.set_state("RequestReady")
        sidecar.wait_until(state="Allocated", count=PARTY)

    def test_a_sidecar_that_never_answers_holds_up_neither_play_nor_exit(self) -> None:
        sidecar = Sidecar(self)
        sidecar.server_activate()
        server = self.host_beside(sidecar)
        server.wait_for_stderr("the Agones sidecar does not answer: .*timed out")
        self.join(server).leave()
        self.assertEqual(server.stop(), 0)
        self.assertIn("stopped", server.stderr())

    def test_a_bad_port_is_named(self) -> None:
        result = run(program("lair"), "serve", "meadow", env=environment(AGONES_SDK_HTTP_PORT="sidecar"))
        self.assertEqual((result.returncode, result.stderr),
                         (1, "lair: AGONES_SDK_HTTP_PORT: 'sidecar' is not a port\n"))


class SeatsTest(AgonesTestCase):
    def test_a_draining_server_offers_no_seats_and_parties_go_to_another(self) -> None:
        (first, server), (second, _) = self.host_ready(name="a"), self.host_ready(name="b")
        self.assertIs(allocate(first, second), first)
        self.join(server)
        server.admin("POST", "drain")
        first.wait_until(state="Allocated", count=0, capacity=0)
        self.assertIs(allocate(first, second), second)

    def test_a_server_that_is_out_of_rooms_offers_no_seats_until_one_closes(self) -> None:
        sidecar, server = self.host_ready("--max-rooms", "2")
        self.join(server)
        sidecar.wait_until(state="Allocated", count=1)
        server.admin("POST", "rooms", {"code": "last"})
        sidecar.wait_until(capacity=0)
        self.assertIsNone(allocate(sidecar))
        server.admin("DELETE", "rooms/last")
        sidecar.wait_until(count=1, capacity=CAPACITY)
        self.assertIs(allocate(sidecar), sidecar)

    def test_a_rollout_retires_a_server_in_use_and_lets_its_game_end(self) -> None:
        old, server = self.host_ready("--empty-seconds", "3", name="old")
        new, _ = self.host_ready(name="new")
        player = self.join(server)
        old.wait_until(state="Allocated")
        with old.lock:
            old.retire()
            self.assertIs(allocate(old, new), new)
        old.wait_until(capacity=0)
        server.wait_for_stderr("draining")
        old.wait_for_pings(2)
        self.assertEqual((old.state, server.total("players")), ("Allocated", 1))
        player.leave()
        old.wait_until(state="Shutdown")

    def test_a_party_on_its_way_to_a_retired_server_is_seated(self) -> None:
        sidecar, server = self.host_ready()
        allocate(sidecar)
        sidecar.retire()
        sidecar.wait_until(capacity=0)
        sidecar.wait_for_pings(2)
        self.join(server)
        server.wait_for_total("players", 1)

    def test_a_burst_of_parties_is_served_before_anybody_connects_and_overfills_no_server(self) -> None:
        first, second = (self.host_ready(name=name, capacity=3 * PARTY)[0] for name in "ab")
        self.assertEqual([allocate(first, second) for _ in range(3)], [first] * 3)
        first.wait_for_pings(3)
        self.assertEqual([allocate(first, second) for _ in range(4)], [second] * 3 + [None])

    def test_a_player_who_arrives_takes_a_reserved_seat_and_frees_it_on_leaving(self) -> None:
        sidecar, server = self.host_ready()
        allocate(sidecar)
        player = self.join(server)
        sidecar.wait_for_pings(4)
        self.assertEqual(sidecar.count, PARTY)
        player.leave()
        sidecar.wait_until(count=PARTY - 1)

    def test_seats_that_nobody_comes_for_are_freed(self) -> None:
        sidecar, server = self.host_ready()
        sidecar.annotations["lair/arrival-seconds"] = "1"
        # Lair may have just read the old annotation, and would keep the seats for a minute.
        sidecar.wait_for_pings(1)
        allocate(sidecar)
        self.join(server)
        sidecar.wait_until(count=1)

    def test_an_update_of_the_count_keeps_an_allocation_that_overtakes_it(self) -> None:
        sidecar, server = self.host_ready()
        player = self.join(server)
        sidecar.wait_until(state="Allocated", count=1)
        sidecar.before[f"PATCH {COUNTER}"] = lambda: allocate(sidecar)
        player.leave()
        sidecar.wait_until(count=PARTY)
        sidecar.wait_for_pings(3)
        self.assertEqual(sidecar.count, PARTY)

    def test_a_seat_counts_once_while_the_sidecar_cannot_reach_the_cluster(self) -> None:
        sidecar, server = self.host_ready()
        sidecar.is_queue_stuck = True
        self.join(server)
        sidecar.wait_for_pings(5)
        self.assertEqual((sidecar.state, sidecar.count), ("Ready", 0))
        sidecar.is_queue_stuck = False
        sidecar.wait_until(state="Allocated", count=1)

    def test_more_seats_than_the_capacity_count_as_the_capacity(self) -> None:
        sidecar, server = self.host_ready(capacity=PARTY)
        players = [self.join(server) for _ in range(PARTY + 2)]
        sidecar.wait_until(count=PARTY)
        players.pop().leave()
        sidecar.wait_for_pings(3)
        self.assertEqual(sidecar.count, PARTY)
        self.assertIsNone(allocate(sidecar))
        for player in players[1:]:
            player.leave()
        sidecar.wait_until(count=1)

    def test_a_token_is_good_only_on_the_server_that_was_allocated(self) -> None:
        field = VARIABLES["LAIR_AUDIENCE"]["valueFrom"]["fieldRef"]["fieldPath"]
        # Agones gives a pod its GameServer's name.
        allocated, other = (self.host(LAIR_SECRET=SECRET, LAIR_AUDIENCE={"metadata.name": name}[field])
                            for name in ("lair-a", "lair-b"))
        token = make_token(aud="lair-a")
        self.connect(allocated).enter(token=token)
        self.assert_refused(other, "token_invalid", token=token)
        self.assert_refused(other, "token_invalid", token=make_token())


class ManifestsTest(TestCase):
    def test_they_agree_with_the_server(self) -> None:
        settings = serve_settings()
        game, http, admin = (int(settings[f"LAIR_{name}"][1]) for name in ("PORT", "HTTP_PORT", "ADMIN_PORT"))
        self.assertEqual([(port["protocol"], port["containerPort"]) for port in GAME_SERVER["ports"]],
                         [("TCP", game), ("TCP", http)])
        self.assertIs(POD["enableServiceLinks"], False)
        secrets = {name for name, one in VARIABLES.items() if "secretKeyRef" in one.get("valueFrom", {})}
        self.assertEqual(secrets, {"LAIR_ADMIN_TOKEN", "LAIR_DATABASE", "LAIR_SECRET", "LAIR_OLD_SECRET"})
        self.assertLessEqual(set(VARIABLES) - secrets, set(settings))

        policy = manifest("network-policy")["spec"]
        self.assertEqual(policy["podSelector"]["matchLabels"], GAME_SERVER["template"]["metadata"]["labels"])
        is_restricted = {port["port"]: "from" in rule for rule in policy["ingress"] for port in rule["ports"]}
        self.assertEqual(is_restricted, {game: False, http: False, admin: True})

    def test_the_autoscaler_alone_sizes_the_fleet_and_keeps_fresh_servers(self) -> None:
        autoscaler = manifest("autoscaler")["spec"]
        self.assertNotIn("replicas", FLEET)
        self.assertEqual(autoscaler["fleetName"], manifest("fleet")["metadata"]["name"])
        # So the fleet grows with each server that is allocated, whether anybody has connected or not.
        self.assertEqual(autoscaler["policy"]["type"], "Buffer")
        self.assertGreaterEqual(autoscaler["policy"]["buffer"]["bufferSize"], 2)

    def test_an_allocation_asks_for_the_seats_that_it_reserves(self) -> None:
        self.assertEqual([one["counters"] for one in manifest("allocation")["spec"]["selectors"]],
                         [{"players": {"minAvailable": PARTY}}] * 2)

    def test_a_pod_is_not_killed_while_it_waits_for_the_backend(self) -> None:
        seconds_to_exit = 2
        self.assertGreater(POD["terminationGracePeriodSeconds"],
                           int(VARIABLES["LAIR_DRAIN_SECONDS"]["value"]) + seconds_to_exit)
