"""Join tokens, and the results that a game's backend collects."""
import base64
import hmac
import json
import time
from typing import Any

from den import DenTestCase, make_token
from harness import SECRET, Server, environment, fetch, program, run, wait_for

LAIR = program("lair")
OTHER_SECRET = "another-secret-that-is-long-enough-for-these-tests"


def decode(part: str) -> bytes:
    return base64.urlsafe_b64decode(part + "==")


class TokenTest(DenTestCase):
    def test_each_refusal_has_its_reason(self) -> None:
        server = self.host("meadow", LAIR_SECRET=SECRET)
        self.assertTrue(fetch(server.http_port, "/rooms").json()["token_required"])
        now = int(time.time())
        head, claims, signature = make_token().split(".")
        other_claims = make_token(sub="bea").split(".")[1]
        for token, hello, reason, words in (
            ("", {}, "token_missing", "token"),
            ("", {"spectate": True}, "token_missing", "token"),
            ("password", {}, "token_invalid", "JWT"),
            ("a.b.c", {}, "token_invalid", "JWT"),
            (make_token(algorithm="none"), {}, "token_unsigned", "HS256"),
            (make_token(algorithm="HS512"), {}, "token_unsigned", "HS256"),
            (make_token(OTHER_SECRET), {}, "token_bad_signature", "secret"),
            (make_token(""), {}, "token_bad_signature", "secret"),
            (make_token(OTHER_SECRET, exp=1), {}, "token_bad_signature", "secret"),
            (f"{head}.{claims}.", {}, "token_bad_signature", "secret"),
            (f"{head}.{claims}.{signature[:-4]}", {}, "token_bad_signature", "secret"),
            (f"{head}.{other_claims}.{signature}", {}, "token_bad_signature", "secret"),
            (make_token(exp=now - 1), {}, "token_expired", "expired"),
            (make_token(exp=None), {}, "token_invalid", "'exp'"),
            (make_token(exp="never"), {}, "token_invalid", "'exp'"),
            (make_token(nbf=now + 3000), {}, "token_invalid", "'nbf'"),
            (make_token(sub=None), {}, "token_invalid", "'sub'"),
            (make_token(sub=7), {}, "token_invalid", "'sub'"),
            (make_token(aud="shop"), {}, "token_invalid", "'aud'"),
            (make_token(room="a/b"), {}, "token_invalid", "'room'"),
            (make_token(stats=[1]), {}, "token_invalid", "'stats'"),
            (make_token(stats={"gold": 1.5}), {}, "token_invalid", "'stats'"),
            (make_token(stats={"gold": 2 ** 40}), {}, "token_invalid", "'stats'"),
            (make_token(exp=(now + 60) * 1000), {}, "token_invalid", "milliseconds"),
            (make_token(header={"crit": ["b64"], "b64": False}), {}, "token_invalid", "'crit'"),
            (make_token(spectate="yes"), {}, "token_invalid", "'spectate'"),
            (make_token(cursor="1"), {}, "token_invalid", "'cursor'"),
            (make_token(cursor=1), {}, "token_expired", "'cursor'"),
            (make_token(name="\u200b"), {}, "bad_name", "visible"),
            (make_token(room="final"), {"room": "den"}, "token_wrong_room", "room"),
            (make_token(world="den"), {"world": "meadow"}, "token_wrong_room", "world"),
            (make_token(world="den"), {"room": "meadow"}, "token_wrong_room", "world"),
            (make_token(world="atlantis"), {}, "unknown_world", "atlantis"),
            (make_token(), {"room": "final"}, "unknown_room", "room"),
            (make_token(name="two\nlines"), {}, "bad_name", "name"),
            (make_token(**{"class": "wolf"}), {}, "unknown_class", "wolf"),
        ):
            with self.subTest(token=token, hello=hello, reason=reason):
                close = self.assert_refused(server, reason, token=token, **hello)
                self.assertIn(words, close.message)
                self.assertFalse(close.retry)
        self.assertEqual((list(server.rooms()), server.total("seats")), (["den", "meadow"], 0))
        self.connect_web(server).enter(token=make_token(nbf=now, exp=now + 3600.5, unknown=[1]))

    def test_a_token_of_any_type_is_taken_and_a_long_name_is_shortened(self) -> None:
        server = self.host(LAIR_SECRET=SECRET)
        client = self.join(server, token=make_token(header={"typ": "at+jwt", "kid": "1"}, name="狼" * 40))
        self.assertEqual(client.snapshot().entities[0].name, "狼" * 32)

    def test_only_a_token_that_says_so_watches_foes_through_fog(self) -> None:
        server = self.host(more="friendly_fire = true", LAIR_SECRET=SECRET)
        player = self.join(server, token=make_token())
        for token in make_token(), make_token(sub="friend"), make_token(sub="friend", spectate=False):
            self.assert_refused(server, "no_spectating", token=token, spectate=True)
        referee = run(program("lair"), "token", "--subject", "referee", "--spectate",
                      env=environment(LAIR_SECRET=SECRET)).stdout.strip()
        self.join(server, token=referee, spectate=True)
        wait_for("the player to be told", lambda: player.snapshot().room.spectators == 1)

    def test_two_secrets_work_at_once(self) -> None:
        folder = self.folder()
        (folder / "new").write_text(SECRET + "\r\n")
        (folder / "old").write_text(OTHER_SECRET + "\n")
        for server in (self.host(LAIR_SECRET=SECRET, LAIR_OLD_SECRET=OTHER_SECRET),
                       self.host("--secret-file", str(folder / "new"), "--secret-file", str(folder / "old"))):
            self.join(server, token=make_token(SECRET, sub="ada"))
            self.join(server, token=make_token(OTHER_SECRET, sub="bea"))
            self.assert_refused(server, "token_bad_signature", token=make_token(SECRET + "3"))

    def test_an_audience_must_be_named(self) -> None:
        server = self.host("--audience", "game", LAIR_SECRET=SECRET)
        for audience in "game", ["shop", "game"]:
            self.join(server, token=make_token(aud=audience))
        for audience in None, "shop", ["shop"], "games", []:
            with self.subTest(audience):
                self.assert_refused(server, "token_invalid", token=make_token(aud=audience))

    def test_an_audience_with_no_secret_does_not_start_an_open_server(self) -> None:
        server = self.start(LAIR, "serve", "meadow", "--audience", "game")
        self.assertEqual(server.wait_for_stderr("LAIR_SECRET|listening on")[0], "LAIR_SECRET")
        self.assertEqual(server.wait(), 1)

    def test_claims_win_over_the_hello(self) -> None:
        server = self.host(LAIR_SECRET=SECRET)
        token = make_token(name="Countess", stats={"gold": 70}, **{"class": "witch"})
        client = self.join(server, token=token, name="Ada", player_class="knight")
        snapshot = client.snapshot()
        player = snapshot.entities[0]
        self.assertEqual((player.name, client.welcome.kinds[player.kind].name), ("Countess", "witch"))
        stats = dict(zip((stat.name for stat in client.welcome.stats), snapshot.self.status.stats))
        self.assertEqual(stats, {"gold": 70, "score": 0})

    def test_a_tokens_room_is_made_if_absent_and_is_only_for_tokens_that_name_it(self) -> None:
        server = self.host("meadow", LAIR_SECRET=SECRET)
        for subject in "ada", "bea":
            welcome = self.join(server, token=make_token(sub=subject, world="meadow", room="final")).welcome
            self.assertEqual((welcome.world, welcome.room, welcome.is_private), ("meadow", "final", True))
        self.assert_refused(server, "token_wrong_room", token=make_token(sub="cy"), room="final")
        roster = server.admin("GET", "rooms/final")["roster"]
        self.assertEqual([seat["subject"] for seat in roster], ["ada", "bea"])
        self.connect_debugger(server).enter(room="final")

    def test_a_second_login_takes_the_seat_over_even_in_a_full_room(self) -> None:
        server = self.host(seats=1, LAIR_SECRET=SECRET)
        first = self.join(server, token=make_token())
        second = self.connect_web(server).enter(token=make_token())
        self.assertEqual((second.welcome.room, second.welcome.player_id), ("den", first.welcome.player_id))
        self.assert_closed(first, "replaced")
        self.assert_refused(server, "seat_gone", **first.claim())
        second.close()
        self.assertEqual(self.join(server, **second.claim()).welcome.player_id, first.welcome.player_id)

    def test_a_subject_has_one_seat_in_the_whole_server(self) -> None:
        server = self.host("--threads", "2", LAIR_SECRET=SECRET)
        first = self.join(server, token=make_token())
        self.join(server, token=make_token(room="final"))
        self.assert_closed(first, "replaced")
        for _ in range(6):
            racers = [self.connect(server) for _ in range(6)]
            for number, racer in enumerate(racers):
                racer.hello(token=make_token(room=("den", "final")[number % 2]))
            for racer in racers:
                racer.next("welcome")
            self.wait_for_ticks(server, 4)
            server.wait_for_total("seats", 1)
            for racer in racers:
                racer.close()


class TokenCommandTest(DenTestCase):
    def test_its_tokens_are_standard_and_let_a_player_in(self) -> None:
        result = run(LAIR, "token", "--subject", "bot", "--count", "2", "--seconds", "5000", "--world", "den",
                     "--room", "final", "--name", "狼", "--class", "witch", "--stat", "gold=-5",
                     "--audience", "game", "--spectate",
                     env=environment(LAIR_SECRET=SECRET, LAIR_OLD_SECRET=OTHER_SECRET))
        tokens = result.stdout.splitlines()
        self.assertEqual((result.returncode, result.stderr, len(tokens)), (0, "", 2))
        server = self.host("--audience", "game", LAIR_SECRET=SECRET)
        for number, token in enumerate(tokens, 1):
            text, _, signature = token.rpartition(".")
            self.assertEqual(decode(signature), hmac.digest(SECRET.encode(), text.encode(), "sha256"))
            claims = json.loads(decode(text.split(".")[1]))
            self.assertAlmostEqual(claims.pop("exp"), time.time() + 5000, delta=500)
            self.assertEqual(claims, {"sub": f"bot-{number}", "aud": "game", "world": "den", "room": "final",
                                      "name": "狼", "class": "witch", "stats": {"gold": -5},
                                      "spectate": True})
            self.join(server, token=token)

    def test_it_makes_no_token_that_a_server_would_refuse(self) -> None:
        for arguments, secret, words in (([], "", "LAIR_SECRET"), (["--stat", "gold"], SECRET, "NAME="),
                                         (["--stat", "gold=x"], SECRET, "NAME="),
                                         (["--room", "a b"], SECRET, "'room'")):
            with self.subTest(arguments):
                result = run(LAIR, "token", "--subject", "ada", *arguments,
                             env=environment(LAIR_SECRET=secret))
                self.assertIn(words, result.stderr)
                self.assertEqual((result.returncode, result.stdout), (1, ""))


class ResultsTest(DenTestCase):
    def wait_for_page(self, server: Server, count: int, after: int = 0) -> Any:
        def probe() -> Any:
            page = server.admin("GET", f"results?after={after}")
            return page if len(page["results"]) >= count else None

        return wait_for(f"{count} results", probe)

    def test_each_way_of_leaving_gives_one_result_and_the_cursor_reads_on(self) -> None:
        server = self.host(LAIR_SECRET=SECRET)
        ada = self.join(server, name="Ada", token=make_token(stats={"score": 4}))
        self.join(server, spectate=True, token=make_token(sub="cy")).leave()
        self.join(server, **ada.claim()).leave()
        page = self.wait_for_page(server, 1)
        (result,) = page["results"]
        self.assertEqual([result[key] for key in ("version", "type", "outcome", "world", "room")],
                         [1, "leave", "left", "den", "den"])
        self.assertEqual(len(result["players"][0].pop("tokens")), 1)
        self.assertEqual(result["players"], [
            {"id": ada.welcome.player_id, "subject": "ada", "name": "Ada", "class": "knight", "score": 4,
             "stats": {"score": 4, "gold": 3}, "start": {"score": 4, "gold": 3}}])
        self.assertEqual(server.admin("GET", f"results?after={page['cursor']}"),
                         {"results": [], "cursor": page["cursor"], "missed": False})

        kicked = self.join(server, token=make_token()).welcome.player_id
        server.admin("DELETE", f"rooms/den/players/{kicked}")
        self.join(server, token=make_token())
        server.admin("DELETE", "rooms/den")
        later = self.wait_for_page(server, 2, page["cursor"])["results"]
        self.assertEqual([result["outcome"] for result in later], ["kicked", "room_closed"])
        self.assertEqual(server.admin("GET", "results")["results"][1:], later)
        for cursor in "-1", "x", "9" * 30:
            self.assertEqual(server.ask_admin("GET", f"results?after={cursor}").status, 400, cursor)

    def test_a_rounds_end_lists_its_players_and_no_id_comes_twice(self) -> None:
        results, cursor = [], 0
        for _ in range(2):
            server = self.host("--seed", "1", more="rounds = { time = 0.2, pause = 0.1 }")
            server.admin("POST", "rooms/den/pause")
            clients = [self.join(server, name=name) for name in ("Ada", "Bea")]
            server.admin("POST", "rooms/den/resume")
            # The second server is asked with the cursor of the first.
            first = self.wait_for_page(server, 2, cursor)["results"][0]
            self.assertEqual((first["type"], first["outcome"], first["round"]), ("round", "time_up", 1))
            self.assertEqual([(player["name"], player["subject"]) for player in first["players"]],
                             [("Ada", None), ("Bea", None)])
            self.edit("#..@.", "##.@.")
            server.admin("POST", "reload")
            page = self.wait_for_page(server, len(server.admin("GET", "results")["results"]) + 1)
            results, cursor = results + page["results"], page["cursor"]
            for client in clients:
                client.leave()
            server.wait_for_total("seats", 0)
        self.assertEqual(len({result["id"] for result in results}), len(results))
