"""Installs the navigator on a Raspberry Pi, or upgrades it. Run from a checkout, with the system's Python:

    sudo python3 -m wheelchair.upkeep.install [--dry-run] [--undo]

It uses the standard library alone, since nothing else is installed yet. Each step can be repeated.
"""

import argparse
import os
import pwd
import re
import shlex
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

CHECKOUT = Path(__file__).resolve().parents[2]
HOME, DATA, COMMAND = "/opt/wheelchair", "/var/lib/wheelchair", "/usr/local/bin/wheelchair"
USERS = UNITS = ("wheelchair", "wheelchair-kiosk")
# Debian 12's cage ends at once without xwayland. Without a sound server, speech goes to the board's own socket.
PACKAGES = (
    "python3-venv cage xwayland chromium fonts-noto-cjk pipewire-pulse wireplumber dbus-user-session "
    "espeak-ng open-jtalk open-jtalk-mecab-naist-jdic"
)
JAPANESE_VOICE = "hts-voice-nitech-jp-atr503-m001"  # not in Debian's main archive
COPIED = {
    "wheelchair.service": "/etc/systemd/system/wheelchair.service",
    "wheelchair-kiosk.service": "/etc/systemd/system/wheelchair-kiosk.service",
    "70-wheelchair.rules": "/etc/udev/rules.d/70-wheelchair.rules",
    "wheelchair-wifi.rules": "/etc/polkit-1/rules.d/50-wheelchair.rules",
    "chromium-policy.json": "/etc/chromium/policies/managed/wheelchair.json",
}
DEVICE_RULES = {role: f"/etc/udev/rules.d/71-wheelchair-{role}.rules" for role in ("gps", "chair")}
GPSD_RULES = "/etc/udev/rules.d/60-gpsd.rules"  # hides Debian's file of that name
GPSD_MASK = "# Installed with wheelchair-nav: gpsd would take the chair's serial adapter, and write to it.\n"
WRAPPER = f"""#!/bin/sh
# Runs a command on the chair's own data, as the daemon's user.
exec runuser -u wheelchair -g wheelchair -G dialout -- \\
    env WHEELCHAIR_DATA={DATA} NUMBA_CACHE_DIR={DATA}/kernels {HOME}/bin/wheelchair "$@"
"""


class Run(NamedTuple):
    words: tuple[str, ...]
    if_it_fails: str | None = None  # then it is no reason to stop
    feeding: Path | None = None


class Write(NamedTuple):
    path: str
    text: str | None  # None removes it
    mode: int = 0o644


def _run(line: str, *more: str, if_it_fails: str | None = None) -> Run:
    return Run((*line.split(), *more), if_it_fails)


def installing(options: argparse.Namespace, root: Path) -> Iterator[Run | Write]:
    yield _run("apt-get update", if_it_fails="Going on with the package lists as they are.")
    yield _run(f"apt-get install -y --no-install-recommends {PACKAGES}")
    yield _run(f"apt-get install -y {JAPANESE_VOICE}", if_it_fails="Japanese is not spoken until it is installed.")
    for user in USERS:
        if not _exists(user):
            yield _run(f"useradd --system --user-group --no-create-home --shell /usr/sbin/nologin {user}")
    yield _run(f"/usr/bin/python3 -m venv {HOME}")
    yield _run(f"{HOME}/bin/pip install --upgrade --prefer-binary", f"{CHECKOUT}[elevation]")
    yield from (Write(path, (CHECKOUT / "systemd" / name).read_text()) for name, path in COPIED.items())
    yield Write(COMMAND, WRAPPER, 0o755)
    if not (root / GPSD_RULES[1:]).exists():
        yield Write(GPSD_RULES, GPSD_MASK)

    settings = root / DATA[1:] / "settings.toml"
    text = settings.read_text("utf-8-sig") if settings.exists() else 'gps = "/dev/wheelchair-gps"\n'
    for role, prefix in (("gps", ""), ("chair", "whill:")):
        if device := getattr(options, role):
            yield Write(DEVICE_RULES[role], _rule_for(device, role))
            text = f'{role} = "{prefix}/dev/wheelchair-{role}"\n' + re.sub(rf"(?im)^\s*{role}\s*=.*\n?", "", text)
    yield _run(f"install -d -m 700 -o wheelchair -g wheelchair {DATA}")
    yield Write(f"{DATA}/settings.toml", text, 0o600)
    yield _run(f"chown wheelchair:wheelchair {DATA}/settings.toml")
    if options.bundle:  # through standard input, since the daemon's user may not read the stick
        yield Run((COMMAND, "bundle", "apply", "-"), feeding=options.bundle)
    yield _run("udevadm control --reload")
    yield _run("udevadm trigger --subsystem-match=tty")
    yield _run("systemctl daemon-reload")
    yield _run("systemctl enable", *UNITS)
    yield _run("systemctl restart", *UNITS)


def undoing(root: Path) -> Iterator[Run | Write]:
    yield _run("systemctl disable --now", *UNITS, if_it_fails="They were not installed.")
    yield from (Write(path, None) for path in (*COPIED.values(), *DEVICE_RULES.values(), COMMAND))
    if (rules := root / GPSD_RULES[1:]).exists() and rules.read_text() == GPSD_MASK:
        yield Write(GPSD_RULES, None)
    yield _run(f"rm -rf {HOME}")
    if _exists("wheelchair-kiosk"):
        yield _run("userdel wheelchair-kiosk", if_it_fails="The kiosk's user stays.")
    yield _run("systemctl daemon-reload")
    yield _run("udevadm control --reload")


def _exists(user: str) -> bool:
    return any(known.pw_name == user for known in pwd.getpwall())


def _rule_for(device: str, role: str) -> str:
    """Cheap adapters all have one name, so one with no serial number is known by the socket that it is in."""
    asked = subprocess.run(["udevadm", "info", "--query=property", device], capture_output=True, text=True, check=False)
    known = dict(line.partition("=")[::2] for line in asked.stdout.splitlines())
    is_unique = len(known.get("ID_SERIAL_SHORT", "").lstrip("0")) > 1
    name = "ID_SERIAL" if is_unique else "ID_PATH" if "ID_PATH" in known else "DEVNAME"
    if not re.fullmatch(r"[\w.:/+-]+", known.get(name, "")):
        sys.exit(f"There is no serial device at {device}. Plug it in, and look in /dev/serial/by-id.")
    match = f'SUBSYSTEM=="tty", ENV{{{name}}}=="{known[name]}"'
    return f'{match}, ENV{{ID_MM_DEVICE_IGNORE}}="1", GROUP="dialout", MODE="0660", SYMLINK+="wheelchair-{role}"\n'


def describe(step: Run | Write) -> str:
    if isinstance(step, Write):
        return f"{'remove' if step.text is None else 'write'} {step.path}"
    return shlex.join(step.words) + (f" < {shlex.quote(str(step.feeding))}" if step.feeding else "")


def write(step: Write, root: Path) -> None:
    path = root / step.path[1:]
    if step.text is None:
        path.unlink(missing_ok=True)
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    with (new := path.with_name(f".{path.name}.new")).open("w") as file:
        file.write(step.text)
        file.flush()
        os.fsync(file.fileno())
    new.chmod(step.mode)
    new.replace(path)


def _take(step: Run) -> None:
    with (step.feeding or Path(os.devnull)).open("rb") as given:
        has_failed = subprocess.run(step.words, stdin=given, check=False).returncode
    if has_failed and not step.if_it_fails:
        sys.exit(f"That failed: {describe(step)}. Put it right, and run this again.")
    if has_failed:
        print(f"That failed. {step.if_it_fails}", file=sys.stderr)


def options_of(words: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        "python3 -m wheelchair.upkeep.install", description="Install or upgrade the navigator."
    )
    parser.add_argument("--dry-run", action="store_true", help="print the steps, and take none")
    parser.add_argument("--undo", action="store_true", help=f"remove it; the data in {DATA} stays")
    parser.add_argument("--bundle", type=Path, metavar="FILE", help="made by: wheelchair bundle make")
    parser.add_argument("--gps", metavar="DEVICE", help="the receiver's port, unless it is a u-blox")
    parser.add_argument("--chair", metavar="DEVICE", help="the port of a WHILL's serial adapter")
    options = parser.parse_args(words)
    if options.bundle and not options.bundle.is_file():
        parser.exit(1, f"There is no bundle at {options.bundle}. Mount the stick, and check the name.\n")
    if options.gps and options.chair and Path(options.gps).resolve() == Path(options.chair).resolve():
        parser.exit(1, "--gps and --chair name one port. Give each its own.\n")
    return options


def main() -> None:
    options, root = options_of(sys.argv[1:]), Path("/")
    if os.geteuid() and not options.dry_run:
        sys.exit("This changes the system. Run it with sudo, or look first with --dry-run.")
    if sys.maxsize < 1 << 32:
        sys.exit("The navigator needs a 64-bit system. Write Raspberry Pi OS Lite (64-bit) to the card.")
    os.umask(0o022)
    try:
        for step in [*(undoing(root) if options.undo else installing(options, root))]:
            print(describe(step), flush=True)
            if not options.dry_run:
                write(step, root) if isinstance(step, Write) else _take(step)
    except OSError as error:
        sys.exit(f"{error.filename}: {error.strerror}. Run this with sudo, on Raspberry Pi OS.")
    if not options.dry_run:
        done = (
            f"Removed. The data and its user stay; see {DATA}."
            if options.undo
            else "Installed. Now run: sudo wheelchair doctor"
        )
        print(done, file=sys.stderr)


if __name__ == "__main__":
    main()
