"""The compose file, as Compose reads it, and the Agones manifests. No container runs."""
import ipaddress
import os
import re
import shutil
from pathlib import Path
from typing import Any

import yaml

from harness import TestCase, program, run
from hosted import SECRET, Hosted
from shipped import DOCKER, edited, serve_settings, succeed, tool

SECRETS = {"LAIR_ADMIN_TOKEN", "LAIR_SECRET", "LAIR_OLD_SECRET"}  # They have no flag.


class ComposeTest(TestCase):
    def read(self, dot_env: str = "") -> Any:
        """Compose checks a copy of docker/, in which the user's own .env is replaced."""
        folder = Path(shutil.copytree(DOCKER, self.folder() / "docker"))
        (folder / ".env").write_text(dot_env)
        has_plugin = shutil.which("docker") and run("docker", "compose", "version").returncode == 0
        compose = ["docker", "compose"] if has_plugin else [tool("docker-compose")]
        if succeed(*compose, "version", "--short").startswith("1."):
            # Debian 12's Compose is older than this one key.
            (folder / "compose.yaml").write_text(edited(DOCKER / "compose.yaml", {"\nname: lair\n": "\n"}))
        profiles = [f"--profile={name}" for name in ("bots", "monitoring", "https")]
        bare = {name: os.environ[name] for name in ("PATH", "HOME") if name in os.environ}
        return yaml.safe_load(succeed(*compose, "--file=compose.yaml", *profiles, "config", cwd=folder,
                                      env=bare))

    def test_only_the_games_ports_are_open_to_the_world(self) -> None:
        def is_on_loopback(port: Any) -> bool:
            return (port.split(":")[0] if isinstance(port, str) else port.get("host_ip")) == "127.0.0.1"

        ports = [port for service in self.read()["services"].values() for port in service.get("ports", [])]
        public = [int(re.findall(r"\d+", port)[-1]) if isinstance(port, str) else port["target"]
                  for port in ports if not is_on_loopback(port)]
        self.assertEqual(sorted(public), [80, 443, 7777, 7780])

    def test_only_the_bots_are_trusted_and_only_caddy_is_a_proxy(self) -> None:
        compose = self.read()
        services = compose["services"]
        for variable, name, member in ("TRUSTED", "bots", "bots"), ("PROXY", "proxy", "caddy"):
            network = compose["networks"][name]
            believed = services["lair"]["environment"][f"LAIR_{variable}_CIDR"]
            [addresses] = network["ipam"]["config"]
            self.assertTrue(network["internal"])
            self.assertEqual(addresses["ip_range"], believed)
            self.assertNotIn(ipaddress.ip_address(addresses["gateway"]), ipaddress.ip_network(believed))
            self.assertEqual({key for key in services if name in services[key].get("networks", {})},
                             {"lair", member})
            self.assertEqual(set(services[member]["networks"]) & set(services["lair"]["networks"]), {name})

    def test_the_server_knows_each_variable_and_each_mounted_file_is_there(self) -> None:
        services = self.read("LAIR_WORLDS=meadow\n")["services"]
        self.assertEqual(set(services["lair"]["environment"]) - set(serve_settings()) - SECRETS, set())
        self.assertEqual(services["lair"]["environment"]["LAIR_WORLDS"], "meadow")
        volumes = [volume for service in services.values() for volume in service.get("volumes", [])]
        sources = [Path(one.split(":")[0] if isinstance(one, str) else one["source"]) for one in volumes]
        self.assertEqual([source for source in sources if source.is_absolute() and not source.exists()], [])

    def test_the_bots_command_plays_with_and_without_a_secret(self) -> None:
        bots = self.read("BOTS=3\nBOT_SECONDS=0.2\n")["services"]["bots"]
        for secret in {}, SECRET:
            with self.subTest(secret=bool(secret)):
                hosted = Hosted(self, **secret)
                command = [word.replace("$$", "$").replace("lair:7777", hosted.address)
                           for word in bots["entrypoint"] + bots["command"]]
                succeed(*command, "--warmup", "0", env={"PATH": f"{program('')}:{os.defpath}",
                                                        "TMPDIR": str(self.folder()), **secret})


class AgonesManifestsTest(TestCase):
    def test_they_agree_with_the_server_and_with_each_other(self) -> None:
        fleet, autoscaler, allocation = (yaml.safe_load((DOCKER / f"agones/{name}.yaml").read_text())
                                         for name in ("fleet", "autoscaler", "allocation"))
        name, server = fleet["metadata"]["name"], fleet["spec"]["template"]["spec"]
        pod, settings = server["template"]["spec"], serve_settings()
        self.assertEqual([(port["protocol"], str(port["containerPort"])) for port in server["ports"]],
                         [("TCP", settings[variable][1]) for variable in ("LAIR_PORT", "LAIR_HTTP_PORT")])
        self.assertIs(pod["enableServiceLinks"], False)
        self.assertLessEqual({one["name"] for one in pod["containers"][0]["env"]}, set(settings) | SECRETS)
        self.assertEqual(list(server["counters"]), ["players"])
        self.assertEqual((autoscaler["spec"]["fleetName"], autoscaler["spec"]["policy"]["counter"]["key"]),
                         (name, "players"))
        for selector in allocation["spec"]["selectors"]:
            self.assertEqual(selector["matchLabels"], {"agones.dev/fleet": name})
            self.assertLessEqual(set(selector.get("counters", {})), {"players"})
