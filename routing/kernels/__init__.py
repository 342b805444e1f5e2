"""The loops that run for every trip, compiled by numba. They take arrays and return arrays."""
