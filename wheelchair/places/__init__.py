"""Where to go: the map's places and people's posts, searched and ranked for this rider."""
