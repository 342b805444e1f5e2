"""`wheelchair gps ...`"""

import sys
from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer(help="Work with receivers' logs.")


@app.command()
def decode(
    log: Annotated[Path, typer.Argument(help="NMEA, with or without binary mixed in.")],
    data: Annotated[Path | None, typer.Option(hidden=True)] = None,  # accepted like everywhere, and left alone
) -> None:
    """Print a log's valid fixes as CSV, one a row."""
    from firmware_bridge.logs import read_log
    from firmware_bridge.readings import DeviceError, Fix
    from firmware_bridge.rows import COLUMNS, as_row, dated

    rows = map(as_row, dated(reading for reading in read_log(log) if isinstance(reading, Fix)))
    if (first := next(rows, None)) is None:
        raise DeviceError(f"{log} holds no NMEA fix. Give a receiver's log with RMC or GGA sentences.")
    sys.stdout.write(COLUMNS + first)
    sys.stdout.writelines(rows)
