"""`./dev test docker`: builds the real image and runs it, with Docker where an engine runs, else podman.

LAIR_TEST_BASE names another base image. The images localhost/lair-test* stay, for a quick second run.
"""
import json
import os
import re
import shutil
import subprocess
import sys
import time
import uuid

from harness import ROOT, program, run, wait_for
from raw_client import ProtocolTestCase, RawClient
from shipped import BUILD_SECONDS, download, play_with_bots, reserve_port, succeed

HAS_DOCKER = bool(shutil.which("docker")) and run("docker", "info").returncode == 0
# crun fails on hybrid cgroups.
ENGINE = ("docker",) if HAS_DOCKER else ("podman", "--runtime", "runc")
# Podman's default limits can be above what the host allows.
ULIMITS = ("--ulimit=nofile=4096:4096", "--ulimit=nproc=4096:4096")
IMAGE = "localhost/lair-test"
OWN_BASE = "localhost/lair-test-base:bookworm"
BASE = os.environ.get("LAIR_TEST_BASE", "debian:bookworm-slim" if HAS_DOCKER else OWN_BASE)


def engine(*arguments: str) -> str:
    return succeed(*ENGINE, *arguments).strip()


def has_image(name: str) -> bool:
    return run(*ENGINE, "image", "inspect", name).returncode == 0


def bootstrap_base() -> None:
    """A minimal Debian from its packages, so that no image registry is needed."""
    hooks, changes = [], []
    if authorities := os.environ.get("NODE_EXTRA_CA_CERTS"):  # npm needs them in the build as it does here.
        hooks = [f"--customize-hook=upload '{authorities}' /etc/extra-ca.crt"]
        changes = ["--change", "ENV NODE_EXTRA_CA_CERTS=/etc/extra-ca.crt"]
    with subprocess.Popen(["mmdebstrap", "--variant=minbase", *hooks, "bookworm", "-"],
                          stdin=subprocess.DEVNULL, stdout=subprocess.PIPE) as archive:
        subprocess.run([*ENGINE, "import", *changes, "-", OWN_BASE], stdin=archive.stdout, check=True,
                       timeout=BUILD_SECONDS)
    if archive.returncode != 0:
        engine("rmi", OWN_BASE)
        raise AssertionError("mmdebstrap failed")


def setUpModule() -> None:
    if BASE == OWN_BASE and not has_image(BASE):
        bootstrap_base()
    elif not has_image(BASE):
        succeed(*ENGINE, "pull", BASE, seconds=BUILD_SECONDS)
    # The OCI format has no HEALTHCHECK.
    options = [] if HAS_DOCKER else ["--format=docker", "--pull-never"]
    subprocess.run([*ENGINE, "build", *options, "--network=host", f"--build-arg=BASE={BASE}",
                    f"--build-arg=LAIR_JOBS={os.environ.get('LAIR_JOBS', '')}", f"--tag={IMAGE}",
                    "--file=docker/Dockerfile", "."], cwd=ROOT, check=True, timeout=BUILD_SECONDS)


class ImageTest(ProtocolTestCase):
    def start_container(self, *options: str) -> None:
        self.container = engine("create", "--read-only", "--cap-drop=ALL", "--security-opt=no-new-privileges",
                                *ULIMITS, *options, IMAGE)
        self.addCleanup(engine, "rm", "--force", "--volumes", self.container)
        engine("start", self.container)
        self.wait_for_log("listening on")

    def start_on_loopback(self, *options: str) -> None:
        self.start_container("--network=host", "--env=LAIR_BIND=127.0.0.1", "--env=LAIR_PORT=0",
                             f"--env=LAIR_HTTP_PORT={reserve_port(self)}", "--env=LAIR_ADMIN_PORT=0",
                             *options)
        self.port = int(self.wait_for_log(r"listening on 127\.0\.0\.1:(\d+)\n")[1])

    def log(self) -> str:
        return run(*ENGINE, "logs", self.container).stderr

    def wait_for_log(self, pattern: str) -> "re.Match[str]":
        return wait_for(pattern, lambda: re.search(pattern, self.log()), self.log)

    def inside(self, *command: str) -> str:
        return engine("exec", self.container, *command)

    def test_it_adds_under_60_mb_to_its_base(self) -> None:
        def megabytes(image: str) -> tuple[float, float]:
            """Of its files, and of its layers, which some engines count compressed."""
            files = engine("run", "--rm", "--network=none", "--user=0", *ULIMITS, "--entrypoint=du", image,
                           "-sxb", "/").split()[0]
            return int(files) / 1e6, int(engine("image", "inspect", "--format={{.Size}}", image)) / 1e6

        files, layers = (own - base for own, base in zip(megabytes(IMAGE), megabytes(BASE)))
        print(f"it adds {files:.1f} MB of files, in {layers:.1f} MB of layers", file=sys.stderr)
        self.assertLess(max(files, layers), 60)

    def test_with_no_settings_it_is_healthy_and_confined_and_its_own_bots_play(self) -> None:
        self.start_container("--network=none")
        self.assertIn("listening on 0.0.0.0:7777", self.log())
        self.assertIn("admin at http://127.0.0.1:7781/", self.log())
        self.assertRegex(self.inside("cat", "/proc/1/status"), r"(?s)^Name:\tlair\n.*\nUid:(\t10001){4}\n")
        self.assertRegex(self.inside("cat", "/proc/1/mounts"), r"(?m)^\S+ / \S+ ro,")
        self.assertTrue(self.inside("cat", self.wait_for_log(r"admin token is in (\S+)\n")[1]))
        self.inside("lair-bots", "--bots", "4", "--warmup", "0", "--seconds", "1")

        # Without systemd, podman runs no check by itself.
        image = json.loads(engine("image", "inspect", IMAGE))[0]
        kind, *check = (image["Config"].get("Healthcheck") or image["Healthcheck"])["Test"]
        self.assertEqual(kind, "CMD")
        self.inside(*check)
        on_a_dead_port = run(*ENGINE, "exec", "--env=LAIR_HTTP_PORT=7779", self.container, *check)
        self.assertEqual(on_a_dead_port.returncode, 1)

    def test_bots_play_a_mounted_world_from_outside(self) -> None:
        worlds = self.folder()
        shutil.copytree(ROOT / "server/worlds/template", worlds / "den")
        for path in worlds, *worlds.rglob("*"):
            path.chmod(0o755)
        self.start_on_loopback(f"--volume={worlds}:/worlds:ro", "--env=LAIR_WORLDS=den,keep")
        play_with_bots(self, program("lair-bots"), f"127.0.0.1:{self.port}")
        self.wait_for_log("joined den")
        self.assertIn("game.js", download(self.wait_for_log(r"play at (\S+)\n")[1]))

    def enter(self, **hello: str) -> RawClient:
        client = RawClient(self.protocol, self.port)
        self.addCleanup(client.close)
        client.enter(**hello).snapshot()
        return client

    def test_term_to_process_1_tells_the_clients_exits_0_within_8_seconds_and_loses_no_seat(self) -> None:
        volume = f"lair-test-{uuid.uuid4()}"
        self.addCleanup(engine, "volume", "rm", volume)
        self.start_on_loopback(f"--volume={volume}:/data")
        polite, deaf = self.enter(), self.enter()

        # `deaf` neither reads nor hangs up until the server is gone.
        began = time.monotonic()
        engine("kill", "--signal=TERM", self.container)
        self.assert_closed(polite, "shutdown")
        status, seconds = engine("wait", self.container), time.monotonic() - began
        print(f"stopped in {seconds:.1f} s", file=sys.stderr)
        self.assertEqual(status, "0", self.log())
        self.assertLess(seconds, 8)
        self.assertRegex(self.log().splitlines()[-1], "stopped: .*shutdown 2")
        self.assert_closed(deaf, "shutdown")

        self.start_on_loopback(f"--volume={volume}:/data")
        self.assertEqual(self.enter(**polite.claim()).welcome.player_id, polite.welcome.player_id)
