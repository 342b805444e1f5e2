"""Guidance in words and as sound, offline."""
