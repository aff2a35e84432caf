"""The C# core against the real server, on .NET and on Mono and over both transports."""
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from subprocess import PIPE, STDOUT, Popen

import dotnet
from den import PATIENCE, make_token
from harness import DEADLINE_SECONDS, ROOT, SECRET, TestCase, environment, run
from loopback import Relay, self_signed

WORLD = str(ROOT / "client_test/engines/world")


def port_of(server, scheme):
    return server.port if scheme == "tcp" else server.http_port


class Play(TestCase):
    def host(self, *arguments, **variables):
        return self.serve(WORLD, *arguments, env=environment(**{**PATIENCE, **variables}))

    def each_way(self, test, schemes=("tcp", "ws")):
        """Side by side, as they mostly wait."""
        dotnet.build()
        with ThreadPoolExecutor(4) as pool:
            runs = {(runtime, scheme): pool.submit(test, runtime, scheme)
                    for runtime in dotnet.RUNTIMES for scheme in schemes}
        for way, outcome in runs.items():
            with self.subTest(way):
                outcome.result()

    def converse(self, command, oblige=None, **variables):
        """Runs one of csharp/Tests/Scenarios.cs, does what it asks, and returns the rest of its output."""
        with Popen(command, stdin=PIPE, stdout=PIPE, stderr=STDOUT, encoding="utf-8",
                   env=dotnet.environment(**variables)) as client:
            watchdog = threading.Timer(3 * DEADLINE_SECONDS, client.kill)
            watchdog.start()
            try:
                output = ""
                for line in client.stdout:
                    if line.startswith("please "):
                        oblige(line.removeprefix("please ").strip())
                        print("done", file=client.stdin, flush=True)
                    else:
                        output += line
                self.assertEqual(client.wait(), 0, output)
                return output
            finally:
                watchdog.cancel()
                client.kill()

    def test_it_shops_fights_travels_and_survives_a_restart(self):
        def play(runtime, scheme):
            data = str(self.folder())
            server = self.host("--data", data)
            relay = Relay(self, port_of(server, scheme))

            def oblige(wish):
                nonlocal server
                if wish == "cut the line":
                    relay.cut()
                elif wish == "restart":
                    relay.target = None
                    self.assertEqual(server.stop(), 0)
                    server = self.host("--data", data)
                    relay.target = port_of(server, scheme)
                elif wish == "wait for an empty room":
                    server.wait_for_total("seats", 0)
                else:
                    server.admin("DELETE", "rooms/{}/players/{}".format(*wish.removeprefix("kick ").split()))

            output = self.converse(dotnet.command(runtime, "play", relay.url(scheme)), oblige)
            self.assertRegex(output, r"^verified \d+ checksums")

        self.each_way(play)

    def test_a_frozen_loop_resumes(self):
        def freeze(runtime, scheme):
            server = self.host("--data", str(self.folder()), LAIR_SILENCE_SECONDS="2")
            url = f"{scheme}://127.0.0.1:{port_of(server, scheme)}/play"

            def oblige(_):
                server.wait_for_total("seats", 1)
                server.wait_for_total("players", 0)

            self.converse(dotnet.command(runtime, "freeze", url), oblige)

        self.each_way(freeze)

    def test_a_token_goes_over_wss_to_a_trusted_server_only(self):
        home = self.folder()
        certificate, tls = self_signed(home)
        # Each runtime's own way to trust it, in this folder alone.
        trust = {"SSL_CERT_FILE": certificate, "HOME": str(home), "XDG_CONFIG_HOME": str(home)}
        run("cert-sync", "--quiet", "--user", certificate, env=dotnet.environment(**trust), check=True)
        server = self.host("--data", str(self.folder()), LAIR_SECRET=SECRET)
        url = Relay(self, server.http_port, tls).url("wss", "localhost")

        def join(runtime, _):
            self.assertRegex(self.converse(dotnet.command(runtime, "endings", url)),
                             "^Lost .* cannot be reached: .*(?i:certificate)")
            token = make_token(sub=runtime, name="Lovelace")
            name = self.converse(dotnet.command(runtime, "token", url, token), **trust)
            self.assertEqual(name, "Lovelace\n")

        self.each_way(join, ["wss"])

    def test_the_quick_start_works_from_an_empty_project(self):
        manual = (ROOT / "docs/clients/unity.md").read_text(encoding="utf-8")
        section = manual.split("## Plain .NET")[1].split("\n## ")[0]
        server = self.serve("meadow", env=environment(**PATIENCE))
        program = re.search(r"```csharp\n(.*?)```", section, re.DOTALL)[1]
        folder = self.folder()
        for line in re.findall(r"^    dotnet (.*?)(?: +#.*)?$", section, re.MULTILINE):
            if line == "run":
                (folder / "Program.cs").write_text(program.replace("127.0.0.1:7777", server.address))
            output = dotnet.run_sdk(*(word.replace("LAIR", str(ROOT)) for word in line.split()), cwd=folder)
        places = re.findall(r"^Ada is at \(.*\)$", output, re.MULTILINE)
        self.assertGreater(len(set(places)), 1, output)
        self.assertNotIn("warning", output)
