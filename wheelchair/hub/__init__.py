"""The community hub. It needs the extra `hub`."""
