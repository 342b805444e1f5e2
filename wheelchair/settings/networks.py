"""Wi-Fi, through NetworkManager's nmcli. A name goes in as one argument, and a password on standard input."""

import os
import re
import subprocess
from typing import NamedTuple

from routing.phrases import Phrase
from wheelchair.errors import NotReadyError

JOINING_S = 45


class Network(NamedTuple):
    name: str
    signal_pct: int
    needs_password: bool
    is_joined: bool


def networks() -> list[Network]:
    """The one that is joined, then the strongest. Several access points with one name are one network."""
    _nmcli("radio", "wifi", "on")
    listed = _nmcli("--terse", "--escape", "no", "--fields", "ACTIVE,SIGNAL,SECURITY,SSID", "device", "wifi", "list")
    if listed.returncode:
        raise NotReadyError(Phrase("Wi-Fi cannot be set up here: NetworkManager is not running."))
    rows = re.findall(r"^(yes|no):(\d+):([^:\n]*):(.+)$", listed.stdout, re.MULTILINE)
    found = [
        Network(name, int(signal), bool(re.search("WPA|WEP", security)), active == "yes")
        for active, signal, security, name in rows
        if active == "yes" or "802.1X" not in security  # nmcli cannot join those, which ask for a user's name
    ]
    best: dict[str, Network] = {}
    for each in sorted(found, key=lambda each: (not each.is_joined, -each.signal_pct)):
        best.setdefault(each.name, each)
    return list(best.values())


def join(name: str, password: str) -> None:
    if password:
        _nmcli("connection", "delete", "id", name)  # or nmcli would use a wrong password that it has kept
    _nmcli("--wait", str(JOINING_S), "--ask", "device", "wifi", "connect", name, typed=f"{password}\n")
    if not any(each.is_joined and each.name == name for each in networks()):
        raise NotReadyError(Phrase("{name} could not be joined. Check the password, and try again.", name=name))


def _nmcli(*words: str, typed: str = "") -> subprocess.CompletedProcess[str]:
    try:
        return subprocess.run(
            ["nmcli", *words],
            input=typed,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            env=os.environ | {"LC_ALL": "C.UTF-8", "LANGUAGE": ""},
            timeout=JOINING_S + 10,
            check=False,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise NotReadyError(Phrase("Wi-Fi cannot be set up here: NetworkManager is not running.")) from error
