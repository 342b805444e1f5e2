"""Posts from and to other programs' files."""
