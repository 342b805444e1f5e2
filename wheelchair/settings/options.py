"""The daemon's settings. config/settings.toml has their defaults and meanings."""

from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, HttpUrl, ValidationError
from pydantic_settings import BaseSettings, PydanticBaseSettingsSource, SettingsConfigDict

from wheelchair.errors import RefusalError, first_problem
from wheelchair.settings.files import STOCK_CONFIG, read_toml


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="WHEELCHAIR_", extra="forbid", frozen=True)

    profile: str
    port: Annotated[int, Field(ge=0, le=65535)]
    gps: str
    gps_baud: Annotated[int, Field(ge=300, le=4_000_000)]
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
