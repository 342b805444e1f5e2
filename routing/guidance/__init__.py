"""A route and a position become guidance. All of it is pure: the caller brings the time, and keeps the state."""
