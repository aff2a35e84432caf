"""Play over WSS, through a real Caddy with the shipped Caddyfile."""
import json
import os
import socket
import ssl
import urllib.request
from typing import Any

import websocket

from harness import DEADLINE_SECONDS, wait_for
from raw_client import ProtocolTestCase, RawClient
from shipped import DOCKER, edited, download, reserve_port, tool

PLAYER_ADDRESS = "127.0.0.2"  # Caddy's own is 127.0.0.1.


class SecureClient(RawClient):
    def __init__(self, protocol: Any, port: int, trust: ssl.SSLContext, **options: Any) -> None:
        self.protocol = protocol
        plain = socket.create_connection(("127.0.0.1", port), DEADLINE_SECONDS, (PLAYER_ADDRESS, 0))
        self.socket = trust.wrap_socket(plain, server_hostname="localhost")
        self._web = websocket.create_connection(f"wss://localhost:{port}/play", socket=self.socket, **options)

    def close(self) -> None:
        self.socket.close()

    def send(self, **body: Any) -> None:
        self._web.send_binary(self.encode(**body))

    def receive(self) -> Any:
        data = self._web.recv()
        return self.protocol.ServerMessage.FromString(data) if data else None


class ProxyTest(ProtocolTestCase):
    def setUp(self) -> None:
        super().setUp()
        self.server = self.serve("meadow", "--proxy-cidr", "127.0.0.1")
        self.port, home = reserve_port(self), self.folder()
        (home / "Caddyfile").write_text(edited(DOCKER / "Caddyfile", {
            "lair:7780": f"127.0.0.1:{self.server.http_port}",
            # One port, on loopback. The file must keep Caddy from its admin port and the trust store.
            "admin off\n\tskip_install_trust\n": f"""admin off
                skip_install_trust
                default_bind 127.0.0.1
                https_port {self.port}
                auto_https disable_redirects
                local_certs
            """}))
        caddy = self.start(tool("caddy"), "run", cwd=home, env={"HOME": str(home), "PATH": os.defpath})
        caddy.wait_for_stderr("serving initial configuration")
        authority = home / ".local/share/caddy/pki/authorities/local/root.crt"
        self.trust = ssl.create_default_context(cafile=authority)
        self.origin = f"https://localhost:{self.port}"
        wait_for("Caddy's certificate", self.has_certificate, caddy.stderr)

    def has_certificate(self) -> bool:
        try:
            return bool(self.get("healthz"))
        except OSError:
            return False

    def get(self, path: str) -> str:
        return download(f"{self.origin}/{path}", urllib.request.HTTPSHandler(context=self.trust))

    def enter(self, **options: Any) -> SecureClient:
        client = SecureClient(self.protocol, self.port, self.trust, **{"origin": self.origin, **options})
        self.addCleanup(client.close)
        client.enter(name="Ada")
        return client

    def test_a_client_plays_and_hears_of_the_shutdown(self) -> None:
        client = self.enter()
        start = client.snapshot().self.x
        for sequence, message in enumerate(client.messages(), 1):
            if message.HasField("snapshot"):
                if message.snapshot.self.last_input and message.snapshot.self.x > start:
                    break
                client.send(input={"sequence": sequence, "ack_tick": message.snapshot.tick, "move_x": 1000})
        self.assertEqual(json.loads(self.get("rooms"))["rooms"][0]["seats"], 1)
        self.server.terminate()
        self.assert_closed(client, "shutdown")

    def test_the_server_learns_the_address_that_caddy_saw_and_not_the_one_claimed(self) -> None:
        self.enter(header={"X-Forwarded-For": "127.0.0.3"})
        self.assertEqual(self.server.wait_for_stderr(r"Ada \((\S+)\) joined")[1], PLAYER_ADDRESS)

    def test_neither_the_admin_port_nor_a_foreign_page_gets_through(self) -> None:
        for path in "metrics", "admin/rooms":
            self.assertRaisesRegex(OSError, "404", self.get, path)
        with self.assertRaisesRegex(websocket.WebSocketBadStatusException, "403"):
            self.enter(origin="https://elsewhere.test")
