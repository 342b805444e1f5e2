"""A rider's limits and preferences. The stock values, and what each means, are in config/profiles/."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

Percent = Annotated[float, Field(ge=0, le=30)]
Centimetres = Annotated[float, Field(ge=0, le=30)]
Stance = Literal["allow", "avoid", "never"]


class Limits(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    speed_kmh: Annotated[float, Field(ge=0.5, le=25)]
    uphill_slowdown: Annotated[float, Field(ge=0, le=1)]
    max_uphill_pct: Percent
    max_downhill_pct: Percent
    max_cross_slope_pct: Percent
    short_ramp_m: Annotated[float, Field(ge=0, le=10)]
    max_short_ramp_pct: Percent
    max_kerb_up_cm: Centimetres
    max_kerb_down_cm: Centimetres
    min_width_m: Annotated[float, Field(ge=0.3, le=3)]
    worst_surface: Literal["smooth", "uneven", "rough", "loose"]
    roads_without_sidewalk: Stance
    lifts: Stance
    rail_crossings: Stance
    caution: Annotated[float, Field(ge=0, le=10)]
    prefer_cover: bool

    battery_wh: Annotated[float, Field(ge=0, le=10_000)]
    battery_reserve_pct: Annotated[float, Field(ge=0, le=90)]
    mass_kg: Annotated[float, Field(ge=20, le=600)]
    rolling_resistance: Annotated[float, Field(ge=0.001, le=0.2)]
    drive_efficiency: Annotated[float, Field(ge=0.1, le=1)]
    idle_w: Annotated[float, Field(ge=0, le=500)]

    def usable_wh(self, charge_pct: float) -> float:
        return self.battery_wh * max(0, charge_pct - self.battery_reserve_pct) / 100
