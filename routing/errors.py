"""Bad input. Each message is one line that names the cause and what to do."""


class RoutingError(ValueError):
    """A map or a trip that cannot be used."""


class MapError(RoutingError):
    """A map file that cannot be read, or that holds nothing to ride on."""


class OffMapError(RoutingError):
    """A point with no mapped way near it."""


class TableError(RoutingError):
    """A CSV file, or a row of one, that cannot be read."""
