"""The installer, the units, doctor, backups and bundles."""

import configparser
import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import weakref
import zipfile
from contextlib import closing
from pathlib import Path
from threading import Event

import httpx
import pytest

from routing.hazards import Place
from routing.kernels.jit import CACHE_FOLDER
from tests.devices import Chair, program, whill_frame
from tests.drawing import TOP_LEFT, moved
from tests.running import Receiver, daemon, refusal, run
from tests.test_photos import photo
from wheelchair.errors import RefusalError
from wheelchair.http.daemon import ROUNDS_TO_A_FULL_COLLECTION, do_chores
from wheelchair.navigator import Navigator
from wheelchair.settings.options import load_settings
from wheelchair.upkeep import archives, install
from wheelchair.upkeep.doctor import examine

ROOT = Path(__file__).parent.parent
WORLD = (-180, -90, 180, 90)
NOBODY = 65534


def test_systemd_accepts_the_units_and_rates_the_daemon_well(tmp_path):
    for unit in (ROOT / "systemd").glob("*.service"):  # the programs need only exist
        (tmp_path / unit.name).write_text(re.sub(r"(?m)^ExecStart=\S+", "ExecStart=/bin/true", unit.read_text()))
    analyze = program("systemd-analyze")
    verified = subprocess.run([analyze, "verify", *tmp_path.iterdir()], capture_output=True, text=True, check=False)
    assert (verified.returncode, verified.stderr) == (0, "")
    subprocess.run(
        [analyze, "security", "--offline=true", "--threshold=25", tmp_path / "wheelchair.service"], check=True
    )


@pytest.fixture
def state(data):
    """pytest's own folders are closed to other users."""
    with tempfile.TemporaryDirectory() as folder:
        yield Path(shutil.copytree(data, folder, dirs_exist_ok=True))


def test_the_units_own_command_runs_unprivileged_and_tells_systemd_that_it_is_ready_and_alive(state, block):
    if os.geteuid():
        pytest.skip("only root can become another user")
    unit = configparser.ConfigParser(strict=False, interpolation=None)
    unit.read(ROOT / "systemd" / "wheelchair.service")
    assert (unit["Service"]["Type"], unit["Service"]["User"]) == ("notify", "wheelchair")

    def words(key):
        return (
            unit["Service"][key]
            .replace("/opt/wheelchair", sys.prefix)
            .replace("/var/lib/wheelchair", str(state))
            .split()
        )

    shutil.copytree(CACHE_FOLDER, state / "kernels" / Path(CACHE_FOLDER).name)  # to spare half a minute's compiling
    (state / "settings.toml").write_text('port = 0\ngps = "/dev/wheelchair-gps"\n')
    for path in (state, *state.rglob("*")):
        os.chown(path, NOBODY, NOBODY)
    # It may read what lies in root's folders, as it would /opt, and can write to nothing but its state.
    as_nobody = (
        f"--reuid={NOBODY} --regid={NOBODY} --clear-groups --inh-caps=+dac_read_search --ambient-caps=+dac_read_search"
    )
    environment = dict(each.split("=") for each in words("Environment")) | {
        "NOTIFY_SOCKET": f"@{state}",
        "PATH": "/usr/bin",
    }
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(environment["NOTIFY_SOCKET"].replace("@", "\0"))
        systemd.settimeout(60)
        command = [program("setpriv"), *as_nobody.split(), "--no-new-privs", *words("ExecStart")]
        with subprocess.Popen(command, env=environment, cwd="/", stderr=subprocess.PIPE, text=True) as process:
            try:
                assert [systemd.recv(100) for _ in range(3)] == [b"READY=1", b"WATCHDOG=1", b"WATCHDOG=1"]
                with httpx.Client(base_url=process.stderr.readline().split()[-1], trust_env=False) as client:
                    assert client.post("/api/posts", json={"genre": "works", **block["w"]._asdict()}).status_code == 201
                    trip = {"from": block["A"]._asdict(), "to": block["B"]._asdict()}
                    assert client.post("/api/routes", json=trip).json()["features"]
                    assert "no device at /dev/wheelchair-gps" in client.get("/api/status").json()["position"]["problem"]
            finally:
                process.terminate()
                assert (process.stderr.read(), process.wait()) == ("", 0)
    assert (state / "store.sqlite").stat().st_uid == NOBODY


def files_in(root):
    return {str(path.relative_to(root)): path.read_text() for path in root.rglob("*") if path.is_file()}


def test_installing_twice_is_the_same_and_undoing_leaves_only_the_data(tmp_path):
    def take(steps):
        for step in steps:
            if isinstance(step, install.Write):
                install.write(step, tmp_path)
        return files_in(tmp_path)

    program("udevadm")
    take(install.installing(install.options_of([]), tmp_path))
    with (settings := tmp_path / "var/lib/wheelchair/settings.toml").open("a") as file:
        file.write('profile = "powered"  # ours\n')
    options = install.options_of(["--chair", "/dev/null"])
    first = take(install.installing(options, tmp_path))
    assert take(install.installing(options, tmp_path)) == first
    assert 'SYMLINK+="wheelchair-chair"' in first["etc/udev/rules.d/71-wheelchair-chair.rules"]
    found = load_settings(settings.parent)
    assert (found.profile, found.gps, found.chair) == ("powered", "/dev/wheelchair-gps", "whill:/dev/wheelchair-chair")
    assert list(take(install.undoing(tmp_path))) == ["var/lib/wheelchair/settings.toml"]


def test_the_dry_run_needs_nothing_but_python():
    words = [sys.executable, "-S", "-m", "wheelchair.upkeep.install", "--dry-run"]
    steps = subprocess.run(words, cwd=ROOT, capture_output=True, text=True, check=True).stdout
    assert all(
        word in steps
        for word in ("[elevation]", "fonts-noto-cjk", "open-jtalk", "systemctl enable", "70-wheelchair.rules")
    )


def test_doctor_passes_a_sound_chair_with_and_without_the_daemon(block, data):
    program("espeak-ng")
    with Receiver(block["a"]).plugged_in() as device, Chair(whill_frame(77)).plugged_in() as link:
        (data / "settings.toml").write_text(f'gps = "{device}"\nchair = "whill:{link}"\nprofile = "powered"\n')
        alone = run("doctor", data=data)
        with daemon("serve", "--port", 0, "--data", data):
            beside = run("doctor", data=data)
    for done in (alone, beside):
        assert done.returncode == 0, done.stdout
        assert [line.split()[1] for line in done.stdout.splitlines()] == [
            "receiver",
            "chair",
            "map",
            "store",
            "disk",
            "clock",
            "speech",
        ]
        assert "battery is at 77%" in done.stdout
        assert "ok   clock" in done.stdout


def test_doctor_says_what_to_do_about_each_failure(tmp_path):
    (tmp_path / "store.sqlite").write_bytes(b"not a database" * 100)
    with Chair(b"").plugged_in() as link:
        (tmp_path / "settings.toml").write_text(
            f'gps = "/dev/ttyUSB99"\nchair = "whill:{link}"\nlanguage = "ja"\nvoice = "/none"\n'
        )
        failed = {part: text for part, verdict, text in examine(tmp_path) if verdict == "FAIL"}
    cures = {
        "receiver": "Plug",
        "chair": "Switch it on",
        "map": "map import",
        "store": "Restart",
        "speech": "apt install",
    }
    assert failed.keys() == cures.keys()
    assert all(cure in failed[part] for part, cure in cures.items())
    assert (tmp_path / "store.sqlite").read_bytes() == b"not a database" * 100


def test_a_backup_moves_the_rider_to_a_card_that_is_already_in_use(tmp_path):
    old, new, file = tmp_path / "old", tmp_path / "new", tmp_path / "backup.zip"
    with closing(Navigator(old)) as navigator:
        theirs = navigator.posts.add_photo(navigator.posts.add("steps", Place(TOP_LEFT)).id, photo())
    (old / "profiles").mkdir()
    (old / "profiles" / "mine.toml").write_text('based_on = "manual"\nmax_uphill_pct = 4\n')
    (old / "settings.toml").write_text('profile = "mine"\n')
    with closing(Navigator(new)) as navigator:
        since = navigator.posts.add("toilet", Place(moved(TOP_LEFT, 100)))
    (new / "settings.toml").write_text('gps = "/dev/this-card"\n')
    replaced_key = (new / "key.pem").read_bytes()

    assert run("backup", file, data=old).returncode == 0
    assert file.stat().st_mode & 0o777 == 0o600
    assert "key.pem.replaced" in run("restore", file, data=new).stderr
    with closing(Navigator(new)) as navigator:
        assert {post.id: post.is_own for post in navigator.posts.within(WORLD, 10)} == {
            theirs.id: True,
            since.id: False,
        }
        assert navigator.posts.photo(theirs.id, theirs.body.photos[0]) == photo()
        assert navigator.limits().max_uphill_pct == 4
        assert navigator.settings.gps == "/dev/this-card"
    assert [path.read_bytes() for path in new.glob("key.pem.replaced-*")] == [replaced_key]

    file.write_bytes(file.read_bytes()[:-200])
    assert "not a whole backup" in refusal("restore", file, data=new)


def test_a_bundle_brings_the_map_settings_and_hub_and_each_chair_makes_its_own_key(navigator, block, data, tmp_path):
    navigator.posts.add("steps", Place(block["w"]))
    (data / "settings.toml").write_text('language = "ja"\ngps = "/dev/ttyUSB7"\n')
    file = tmp_path / "centre.zip"
    assert run("bundle", "make", file, "--hub", "https://hub.example.org", data=data).returncode == 0
    with zipfile.ZipFile(file, "a") as archive:
        assert not {"key.pem", "store.sqlite"} & set(archive.namelist())
        archive.writestr("../outside.toml", "")
    keys = {(data / "key.pem").read_bytes()}
    for chair in (tmp_path / "one", tmp_path / "two"):
        chair.mkdir()
        (chair / "settings.toml").write_text('gps = "/dev/wheelchair-gps"  # stays\n')
        with file.open("rb") as content:
            archives.apply_bundle(chair, content)
        with closing(Navigator(chair)) as opened:
            assert opened.setup()["map"]["bounds"] == navigator.setup()["map"]["bounds"]
            assert (opened.settings.language, opened.settings.hub, opened.settings.gps) == (
                "ja",
                "https://hub.example.org",
                "/dev/wheelchair-gps",
            )
            assert opened.posts.within(WORLD, 10) == []
        keys.add((chair / "key.pem").read_bytes())
    assert len(keys) == 3
    assert not list(tmp_path.rglob("outside.toml"))
    with file.open("rb") as content, pytest.raises(RefusalError, match="wheelchair-bundle/1"):
        archives.restore(tmp_path / "one", content)


def test_the_chores_free_what_only_refers_to_itself_however_few_and_old_it_is():
    class Loop:
        def __init__(self):
            self.itself = self

    held, stop, alive = [Loop()], Event(), []
    young, old = weakref.ref(Loop()), weakref.ref(held[0])

    def chore():
        alive.append((young() is not None, old() is not None))
        if len(alive) == 2:
            held.clear()
        if len(alive) > ROUNDS_TO_A_FULL_COLLECTION:
            stop.set()

    do_chores(chore, stop, 0)
    assert (alive[1], alive[-1]) == ((False, True), (False, False))
