"""Signed records, the chair's key, and the SQLite file that keeps the records. docs/posts.md has the formats."""
