"""Sync: a chair exchanges records with a hub, or with another chair through a file."""
