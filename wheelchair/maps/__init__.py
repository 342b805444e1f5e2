"""The chair's map: importing one, keeping it whole on disk, and its tiles."""
