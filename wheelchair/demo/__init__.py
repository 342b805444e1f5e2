"""A simulated chair in a made-up district, run through the real importer, NMEA parser and store."""
