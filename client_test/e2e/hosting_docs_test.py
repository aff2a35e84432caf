"""docs/hosting lists exactly the settings, metrics and alerts that there are."""
import re

from harness import ROOT, TestCase, fetch
from shipped import DOCKER, serve_settings


def section(page: str, heading: str) -> str:
    return (ROOT / "docs/hosting" / page).read_text().split(f"\n## {heading}\n")[1].split("\n## ")[0]


class HostingDocsTest(TestCase):
    maxDiff = None

    def test_each_setting_has_its_flag_variable_and_default(self) -> None:
        # The lists say "`--flag VALUE` (default)". Variables follow the page's rule.
        items = "".join(re.findall(r"^(?:- |  ).*\n", section("server.md", "Settings"), re.M))
        documented = {"LAIR_" + flag[2:].upper().replace("-", "_"): (flag, default)
                      for flag, default in re.findall(r"`(--[a-z-]+)[^`]*`(?:\s\((\S+)\))?", items)}
        self.assertEqual({"LAIR_WORLDS": ("worlds", ""), **documented}, serve_settings())

    def test_each_metric_is_listed(self) -> None:
        server = self.serve("meadow")
        fetch(server.http_port, "/healthz")  # A response is counted once sent.
        metrics = fetch(server.admin_port, "/metrics").body.decode()
        self.assertCountEqual(re.findall(r"`((?:lair|process)_\w+)", section("monitoring.md", "Metrics")),
                              re.findall(r"# TYPE (\w+)", metrics))

    def test_each_alert_has_a_remedy(self) -> None:
        self.assertEqual(re.findall(r"^- `(\w+)`: \S", section("monitoring.md", "Alerts"), re.M),
                         re.findall(r"alert: (\w+)", (DOCKER / "prometheus/alerts.yml").read_text()))
