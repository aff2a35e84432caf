"""The shipped Prometheus settings, alerts and dashboard, with a real Prometheus and a real server."""
import json
import math
import re
import shutil
import urllib.parse
from typing import Any

import yaml

from harness import TestCase, program, wait_for
from shipped import DOCKER, edited, download, reserve_port, succeed, tool

PROMETHEUS = DOCKER / "prometheus"


class MonitoringTest(TestCase):
    def serve_bots(self) -> str:
        """Returns the admin port's address. The bots come and go, so that there are closes too."""
        server = self.serve("keep", "--data", str(self.folder()))
        self.start(program("lair-bots"), "--connect", server.address, "--profile", "reconnect", "--bots", "4",
                   "--seconds", "300")
        server.wait_for_stderr("joined")
        return f"127.0.0.1:{server.admin_port}"

    def start_prometheus(self, target: str) -> None:
        folder, self.address = self.folder(), f"127.0.0.1:{reserve_port(self)}"
        shutil.copy(PROMETHEUS / "alerts.yml", folder)
        (folder / "prometheus.yml").write_text(
            edited(PROMETHEUS / "prometheus.yml", {"lair:7781": target, "15s": "1s"}))
        self.prometheus = self.start(tool("prometheus"), "--config.file=prometheus.yml",
                                     "--storage.tsdb.path=data", f"--web.listen-address={self.address}",
                                     cwd=folder)
        self.prometheus.wait_for_stderr("Server is ready")

    def ask(self, route: str, **query: str) -> Any:
        url = f"http://{self.address}/api/v1/{route}?{urllib.parse.urlencode(query)}"
        return json.loads(download(url))["data"]

    def wait_for_data(self, query: str) -> None:
        def has_data() -> bool:
            series = self.ask("query", query=query.replace("$__rate_interval", "1m"))["result"]
            return any(math.isfinite(float(one["value"][1])) for one in series)

        wait_for(f"data from {query}", has_data, lambda: str(self.ask("targets")))

    def test_promtool_passes_the_metrics(self) -> None:
        metrics = download(f"http://{self.serve_bots()}/metrics")
        succeed(tool("promtool"), "check", "metrics", input=metrics)

    def test_every_alert_passes_a_test(self) -> None:
        succeed(tool("promtool"), "check", "config", "prometheus.yml", cwd=PROMETHEUS)
        succeed(tool("promtool"), "test", "rules", "alerts_test.yml", cwd=PROMETHEUS)
        self.assertEqual(re.findall(r"alertname: (\w+)", (PROMETHEUS / "alerts_test.yml").read_text()),
                         re.findall(r"alert: (\w+)", (PROMETHEUS / "alerts.yml").read_text()))

    def test_the_dashboard_and_the_alerts_get_data(self) -> None:
        self.start_prometheus(self.serve_bots())
        [source] = yaml.safe_load((DOCKER / "grafana/datasources/prometheus.yaml").read_text())["datasources"]
        for panel in json.loads((DOCKER / "grafana/dashboards/lair.json").read_text())["panels"]:
            self.assertEqual(panel["datasource"], {"type": source["type"], "uid": source["uid"]})
            for target in panel["targets"]:
                self.wait_for_data(target["expr"])
        # An alert on a series that does not exist would never fire.
        [group] = self.ask("rules")["groups"]
        for rule in group["rules"]:
            selectors = re.findall(r"\b(?:up|lair_\w+|process_\w+)\b(?:\{.*?\})?", rule["query"])
            self.assertTrue(selectors, rule)
            for selector in selectors:
                self.wait_for_data(selector)
