"""Readers turn map files into a `Draft`, and `build` turns a draft into a network."""
