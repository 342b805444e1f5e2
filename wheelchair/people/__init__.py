"""Where posts and follows come from (our community, files or X), and the comparison of the methods."""
