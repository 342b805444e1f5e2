"""Posts and follows become people to follow. `recommending.py` is the way in."""
