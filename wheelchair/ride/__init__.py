"""Where the chair is, and the ride that it is on. None of it is written to disk."""
