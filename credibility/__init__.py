"""Posts and votes become scores. Pure functions over arrays: no I/O and no clock."""
