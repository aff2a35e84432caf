"""docs/hosting/server.md lists exactly the settings, metrics and alerts that there are."""
import re

from harness import ROOT, TestCase, fetch
from shipped import DOCKER, serve_settings


def table(heading: str) -> list[list[str]]:
    """The cells of the rows under a heading that start with code, without the backticks."""
    section = (ROOT / "docs/hosting/server.md").read_text().split(f"\n## {heading}\n")[1].split("\n## ")[0]
    return [[cell.strip().replace("`", "") for cell in re.split(r"(?<!\\)\|", line)[1:-1]]
            for line in section.splitlines() if line.startswith("| `")]


class HostingDocsTest(TestCase):
    maxDiff = None

    def test_each_setting_has_its_flag_variable_and_default(self) -> None:
        # A default in italics is a description, and --help shows none.
        documented = {variable: (flag.split()[0].replace("WORLD...", "worlds"), re.sub(r"\*.*\*", "", value))
                      for flag, variable, value, _ in table("Settings")}
        self.assertEqual(documented, serve_settings())

    def test_each_metric_is_listed(self) -> None:
        server = self.serve("meadow")
        fetch(server.http_port, "/healthz")  # A response is counted once sent.
        metrics = fetch(server.admin_port, "/metrics").body.decode()
        self.assertCountEqual([name.split("{")[0] for row in table("Metrics") for name in row[0].split(", ")],
                              re.findall(r"# TYPE (\w+)", metrics))

    def test_each_alert_has_a_remedy(self) -> None:
        self.assertEqual([row[0] for row in table("Alerts")],
                         re.findall(r"alert: (\w+)", (DOCKER / "prometheus/alerts.yml").read_text()))
