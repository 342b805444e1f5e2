"""Listening to a chair. Each make is one file with a `Make`, named in `firmware_bridge.sources.MAKES`."""
