"""A name for a key, the same on every chair. Nobody chooses it, so it can hold no real name and no insult."""

import hashlib

_QUALITIES = """Amber Autumn Azure Bright Calm Cedar Clear Cobalt Copper Coral Crimson Dawn Dusk Early Emerald Gentle
Golden Hazel Indigo Ivory Jade Lilac Lunar Maple Misty Olive Polar Quiet Silver Spring Summer Winter""".split()  # noqa: SIM905
_THINGS = """Bay Brook Canyon Cape Cloud Comet Cove Creek Delta Dune Fern Field Fjord Forest Garden Glade Grove Harbour
Heath Hill Island Lagoon Lake Meadow Orchard Pine Reef Ridge River Shore Valley Willow""".split()  # noqa: SIM905


def pseudonym(key: str) -> str:
    """One of nine million. Two keys can share one, so only the key identifies a person."""
    rest = int.from_bytes(hashlib.sha256(key.encode()).digest()[:8])
    rest, quality = divmod(rest, len(_QUALITIES))
    rest, thing = divmod(rest, len(_THINGS))
    return f"{_QUALITIES[quality]} {_THINGS[thing]} {1000 + rest % 9000}"
