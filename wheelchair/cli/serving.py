"""`wheelchair serve` and `wheelchair demo`"""

from pathlib import Path
from typing import Annotated

import typer

from wheelchair.cli.shared import Data, progress_bar, say

Port = Annotated[int | None, typer.Option(min=0, max=65535, help="On 127.0.0.1; 0 takes any free port.")]


def serve(
    port: Port = None,
    gps: Annotated[
        str | None, typer.Option(metavar="SOURCE", help="A serial device, or an NMEA log to replay.")
    ] = None,
    data: Data = None,
) -> None:
    """Run the daemon and its touchscreen page."""
    from firmware_bridge.sources import open_source
    from wheelchair.http import daemon
    from wheelchair.navigator import Navigator
    from wheelchair.settings.files import data_folder
    from wheelchair.settings.options import load_settings

    folder = data_folder(data)
    settings = load_settings(folder)
    with daemon.claim_port(settings.port if port is None else port) as listener:
        source = open_source(name, settings.gps_baud) if (name := gps or settings.gps) else None
        daemon.serve(Navigator(folder), listener, source, lambda url: say(f"Serving at {url}"))


def demo(
    map_file: Annotated[Path | None, typer.Option("--map", metavar="FILE", help="Ride a real map instead.")] = None,
    port: Port = None,
    browser: Annotated[bool, typer.Option(help="Open the page.")] = True,
    data: Annotated[Path | None, typer.Option(hidden=True)] = None,  # accepted like everywhere, and left alone
) -> None:
    """Ride a simulated chair through a made-up district. Your own data is not touched."""
    import tempfile
    import webbrowser
    from threading import Thread

    from wheelchair.demo.setting_up import set_up_demo
    from wheelchair.http import daemon
    from wheelchair.settings.options import load_settings

    def on_ready(url: str) -> None:
        say(f"The demo is riding at {url} (Ctrl-C ends it)")
        if browser:
            Thread(target=webbrowser.open, args=(url,), daemon=True).start()

    with (
        tempfile.TemporaryDirectory(prefix="wheelchair-demo-") as folder,
        daemon.claim_port(load_settings(Path(folder)).port if port is None else port) as listener,
    ):
        with progress_bar() as report:
            navigator, source = set_up_demo(Path(folder), map_file, report)
        daemon.serve(navigator, listener, source, on_ready)
