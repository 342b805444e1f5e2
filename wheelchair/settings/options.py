"""The daemon's settings. config/settings.toml has their defaults and meanings."""

from collections.abc import Mapping
from pathlib import Path
from threading import Lock
from typing import Annotated, Any

import tomlkit
from pydantic import Field, HttpUrl, ValidationError
from pydantic_settings import BaseSettings, PydanticBaseSettingsSource, SettingsConfigDict

from wheelchair.errors import RefusalError, first_problem
from wheelchair.settings.files import STOCK_CONFIG, read_toml, save

_one_at_a_time = Lock()


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="WHEELCHAIR_", extra="forbid", frozen=True)

    profile: str
    port: Annotated[int, Field(ge=0, le=65535)]
    gps: str
    gps_baud: Annotated[int, Field(ge=300, le=4_000_000)]
    chair: str
    language: str
    voice: str
    screen_inches: Annotated[float, Field(ge=7, le=40)]
    hub: str
    joined: str
    share_answers: bool
    nominatim_url: HttpUrl
    overpass_url: HttpUrl
    elevation_url: HttpUrl

    @classmethod
    def settings_customise_sources(cls, *_: Any, **sources: Any) -> tuple[PydanticBaseSettingsSource, ...]:
        return sources["env_settings"], sources["init_settings"]  # the environment wins over the files


def load_settings(data: Path) -> Settings:
    own = data / "settings.toml"
    try:
        return Settings(**read_toml(STOCK_CONFIG / "settings.toml") | (read_toml(own) if own.exists() else {}))
    except ValidationError as error:
        problem = first_problem(error.errors(), list(Settings.model_fields))
        raise RefusalError(f"A setting in {own} or the environment is wrong: {problem}") from error


def change_settings(data: Path, **changes: object) -> None:
    with _one_at_a_time:
        save(data / "settings.toml", with_settings(data, changes).encode())


def with_settings(data: Path, changes: Mapping[str, object]) -> str:
    """The text of the folder's settings.toml with these lines changed, and its comments kept. None removes a line."""
    own = data / "settings.toml"
    load_settings(data)
    document = tomlkit.parse(own.read_text("utf-8-sig") if own.exists() else "")
    for name, value in changes.items():
        spelt = next((key for key in document if key.lower() == name), name)
        if value is not None:
            document[spelt] = value
        elif spelt in document:
            del document[spelt]
    return document.as_string()
