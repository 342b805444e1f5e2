"""What OpenStreetMap's words mean for a chair. A word that is in no table is unknown, never a pass."""

from typing import TypeVar

from routing.facts import Barrier, Kind, Sidewalk, Surface

T = TypeVar("T")


def _table(rows: dict[T, str]) -> dict[str, T]:
    return {word: meaning for meaning, spellings in rows.items() for word in spellings.split()}


# Motorways, and ways that are planned, being built or gone, are not in the network at all.
HIGHWAYS = _table(
    {
        Kind.PATH: "footway",
        Kind.CROSSING: "crossing",
        Kind.PEDESTRIAN_STREET: "pedestrian living_street",
        Kind.CORRIDOR: "corridor",
        Kind.PLATFORM: "platform",
        Kind.CYCLEWAY: "cycleway",
        Kind.TRAIL: "path track bridleway trail",
        Kind.STEPS: "steps",
        Kind.LIFT: "elevator",
        Kind.SERVICE_ROAD: "service",
        Kind.STREET: "residential unclassified road",
        Kind.ROAD: "tertiary tertiary_link",
        Kind.MAIN_ROAD: "secondary secondary_link primary primary_link trunk trunk_link",
    }
)
FOOTWAYS = _table({Kind.SIDEWALK: "sidewalk", Kind.CROSSING: "crossing traffic_island"})

SURFACES = _table(
    {
        Surface.SMOOTH: """asphalt concrete paved paving_stones paving_slabs concrete:plates concrete_plates cement tar
            paving_stone paving_stonesm asphalt_no_1
            tarmac chipseal metal wood rubber tartan acrylic plastic linoleum carpet tiles marble greenset hard""",
        Surface.UNEVEN: """sett cobblestone:flattened cobblestone:flatten compacted fine_gravel brick bricks stone
            metal_grid grate concrete:lanes clay artificial_turf""",
        Surface.ROUGH: "cobblestone grass_paver unpaved ground",  # the last two say only that it is not sealed
        Surface.LOOSE: """unhewn_cobblestone cobblestone:rounded gravel gravel_turf pebblestone dirt
            earth soil woodchips leaves ash shells salt""",
        Surface.IMPASSABLE: "sand mud grass stepping_stones rock rocks scree snow ice",
    }
)
SMOOTHNESS = _table(
    {
        Surface.SMOOTH: "excellent good",
        Surface.UNEVEN: "intermediate",
        Surface.ROUGH: "bad",
        Surface.IMPASSABLE: "very_bad horrible very_horrible impassable",
    }
)
TRACK_TYPES = _table(
    {Surface.SMOOTH: "grade1", Surface.ROUGH: "grade2", Surface.LOOSE: "grade3", Surface.IMPASSABLE: "grade4 grade5"}
)
HIKING_GRADES = _table(
    {
        Surface.LOOSE: "hiking",
        Surface.IMPASSABLE: """mountain_hiking demanding_mountain_hiking alpine_hiking demanding_alpine_hiking
            difficult_alpine_hiking""",
    }
)

BARRIERS = _table(
    {
        Barrier.NONE: "no none kerb entrance height_restrictor toll_booth border_control checkpoint sally_port",
        Barrier.BOLLARD: "bollard pole planter bus_trap sump_buster",
        Barrier.GATE: "gate lift_gate swing_gate sliding_gate wicket_gate hampshire_gate bump_gate door",
        Barrier.CHICANE: "cycle_barrier chicane block stone kent_carriage_gap",
        Barrier.STEPS: "step steps",
        Barrier.STILE: "stile horse_stile",
        Barrier.TURNSTILE: "turnstile full-height_turnstile",
        Barrier.KISSING_GATE: "kissing_gate",
        Barrier.OBSTRUCTION: """wall city_wall retaining_wall fence wire_fence wire hedge shrub overgrowth guard_rail
            handrail railing jersey_barrier debris log ditch hole chain lift_chain rope bar pipe spikes cattle_grid
            motorcycle_barrier""",
    }
)

# Typical heights in centimetres, for kerbs that are described but not measured.
KERB_HEIGHTS_CM = _table(
    {0.0: "flush no none at_grade", 3.0: "lowered low dropped sloped", 8.0: "rolled", 12.0: "raised regular normal"}
)
LOWEST_RAISED_KERB_CM = 3.5  # "raised" means over 3 cm, whatever height is given beside it
SLOPED_CURB_HEIGHTS_CM = _table({0.0: "at_grade flush", 3.0: "yes both low", 12.0: "no none one"})  # the older key
SIDEWALK_END_KERBS = ("sloped_curb:start", "sloped_curb:end", "kerb:start", "kerb:end")
STEEP_PCT = 15.0
FLAT = {"no", "flat", "level"}

SIDEWALKS = _table(
    {
        Sidewalk.BOTH: "both yes",
        Sidewalk.LEFT: "left",
        Sidewalk.RIGHT: "right",
        Sidewalk.NONE: "no none",
        Sidewalk.SEPARATE: "separate",
    }
)

WHEELCHAIRS_WELCOME = {"yes", "designated", "only"}
OPEN_TO_ALL = {"yes", "designated", "permissive", "official", "public", "open", "foot", "crossing", "sidewalk"}
CLOSED_TO_ALL = {"no", "closed", "locked", "military", "emergency", "emergency_access"}
# These restrict vehicles; people on foot or in a chair may pass.
VEHICLE_RULES = {"destination", "agricultural", "forestry", "delivery", "green_sticker_germany", "use_sidepath"}
RAIL_CROSSINGS = {"level_crossing", "crossing", "tram_crossing", "tram_level_crossing"}
STREET_TRACKS = {"tram", "light_rail", "miniature"}
TRACKS = {"rail", "narrow_gauge", "preserved", *STREET_TRACKS}
# What a line across a square must keep clear of. An empty set means any value.
IN_THE_WAY = {
    "building": set(),
    "barrier": set(),
    "waterway": {"river", "canal", "stream", "ditch", "riverbank"},
    "natural": {"water", "scrub", "wood", "cliff", "sand", "shrubbery", "tree_row"},
    "landuse": {"grass", "flowerbed", "village_green", "forest", "construction"},
    "leisure": {"garden", "playground", "pitch", "swimming_pool"},
    "amenity": {"fountain"},
    "historic": {"monument", "memorial"},
}
SIGNALS = {"traffic_signals", "pelican", "toucan", "puffin", "pegasus"}
