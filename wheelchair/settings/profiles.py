"""Rider profiles. One in the data folder may be new, or may change some lines of the stock one of its name."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from routing.rider import Limits
from wheelchair.errors import RefusalError, first_problem
from wheelchair.settings.files import STOCK_CONFIG, read_toml
from wheelchair.settings.options import load_settings
from wheelchair.settings.preferences import load_rider

# What a companion changes. Kerbs are also a matter of comfort, so a rider's own word on those stands.
_BY_EFFORT = ("speed_kmh", "uphill_slowdown", "max_uphill_pct", "max_short_ramp_pct", "battery_wh")
_KERBS = ("max_kerb_up_cm", "max_kerb_down_cm")


def riders_limits(data: Path) -> Limits:
    return Profiles(data).limits(load_settings(data).profile, load_rider(data).limits)


class Profiles:
    def __init__(self, data: Path) -> None:
        self._stock, self._own = (
            {path.stem.lower(): path for path in sorted((folder / "profiles").glob("*.toml"))}
            for folder in (STOCK_CONFIG, data)
        )
        self._limits = {name: self._load(name) for name in self._stock | self._own}
        self.names = list(self._limits)

    def limits(self, name: str, changes: Mapping[str, Any] | None = None) -> Limits:
        """A profile's limits, with the changes that one request asks for."""
        limits = self._limits.get(name.strip().lower())
        if limits is None:
            raise RefusalError(f"There is no profile {name[:40]!r}. Choose one of: {', '.join(self.names)}.")
        return changed(limits, changes)

    def of_rider(self, name: str, lines: Mapping[str, Any]) -> tuple[Limits, Limits]:
        """By themselves, and being pushed."""
        own, assisted = self.limits(name, lines), self.limits("assisted")
        taken = *_BY_EFFORT, *(each for each in _KERBS if each not in lines)
        return own, own if name == "assisted" else changed(own, assisted.model_dump(include=set(taken)))

    def _load(self, name: str) -> Limits:
        path = self._own.get(name) or self._stock[name]
        return _checked(self._lines(path, name if name in self._own and name in self._stock else None), str(path))

    def _lines(self, path: Path, stock_of_same_name: str | None) -> dict[str, Any]:
        lines = read_toml(path)
        base = lines.pop("based_on", stock_of_same_name)
        if base is None:
            return lines
        if str(base).lower() not in self._stock:
            raise RefusalError(f"{path} is based on {base!r}. Base it on one of: {', '.join(self._stock)}.")
        return self._lines(self._stock[base.lower()], None) | lines


def changed(limits: Limits, changes: Mapping[str, Any] | None) -> Limits:
    return _checked(limits.model_dump() | dict(changes), "A limit is wrong") if changes else limits


def _checked(values: dict[str, Any], where: str) -> Limits:
    try:
        return Limits.model_validate(values)
    except ValidationError as error:
        raise RefusalError(f"{where}: {first_problem(error.errors(), list(Limits.model_fields))}") from error
