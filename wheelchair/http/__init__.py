"""The daemon's HTTP face. Handlers only translate; `wheelchair.navigator` does the work."""
