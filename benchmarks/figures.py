"""Figures, each printed beside its peer and its target."""

import time
from pathlib import Path


def heading(title):
    print(f"\n| {title} | Ours | Peer | Target | |\n" + "|---" * 5 + "|", flush=True)


def show(work, ours, peer="", target="", holds=None):
    verdict = {True: "holds", False: "**missed**", None: ""}[holds if holds is None else bool(holds)]
    print(f"| {work} | {ours} | {peer} | {target} | {verdict} |", flush=True)


def against(work, ours, peer_name, peer, times, unit="ms"):
    """`ours` and `peer` are times: one each, or a median and a mean."""
    ratios = [theirs / own for own, theirs in zip(ours, peer, strict=True)]
    ours, peer, faster = (" / ".join(f"{each:.3g}" for each in row) for row in (ours, peer, ratios))
    show(
        work,
        f"{ours} {unit}",
        f"{peer_name} {peer} {unit}",
        f"{times:g} times as fast: is {faster}",
        min(ratios) >= times,
    )


def within(work, ours, most, unit):
    show(work, f"{ours:,.4g} {unit}", "", f"{most:,g} {unit}", ours <= most)


def seconds(action, *given, **named):
    began = time.perf_counter()
    result = action(*given, **named)
    assert getattr(result, "returncode", 0) == 0, result.stderr
    assert getattr(result, "is_success", True), result.text
    return time.perf_counter() - began


def anonymous_mb(pid):
    """Memory that no file backs."""
    return int(Path(f"/proc/{pid}/status").read_text().partition("RssAnon:")[2].split()[0]) / 1024
