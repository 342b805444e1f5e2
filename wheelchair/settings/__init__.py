"""Settings and rider profiles: the stock files in config/, overlaid by those in the data folder."""
