"""`wheelchair serve` and `wheelchair demo`"""

from pathlib import Path
from typing import Annotated

import typer

from wheelchair.cli.shared import Data, progress_bar, say

Port = Annotated[int | None, typer.Option(min=0, max=65535, help="On 127.0.0.1; 0 takes any free port.")]


def serve(
    port: Port = None,
    gps: Annotated[
        str | None, typer.Option(metavar="SOURCE", help="A serial device, gpsd://HOST:PORT, or an NMEA log to replay.")
    ] = None,
    chair: Annotated[str | None, typer.Option(metavar="MAKE:DEVICE", help="Such as whill:/dev/ttyUSB1.")] = None,
    data: Data = None,
) -> None:
    """Run the daemon and its touchscreen page."""
    from firmware_bridge.readings import Source
    from firmware_bridge.sources import open_chair, open_source
    from wheelchair.http import daemon
    from wheelchair.navigator import Navigator
    from wheelchair.settings.files import data_folder
    from wheelchair.settings.options import load_settings

    folder = data_folder(data, may_be_moving=True)
    settings = load_settings(folder)
    gps_name, chair_name, sources = gps or settings.gps, chair or settings.chair, []
    with daemon.claim_port(settings.port if port is None else port) as listener:
        # A device that the settings name may be plugged in later. One that was just typed is more likely mistyped.
        if chair_name:
            sources.append(open_chair(chair_name, gps_name, may_be_absent=not chair))
        if gps_name:
            sources.append(open_source(gps_name, settings.gps_baud, may_be_absent=not gps))

        def open_navigator() -> tuple[Navigator, list[Source]]:
            navigator = Navigator(folder)
            navigator.rides.whereabouts.has_receiver = bool(gps_name)
            navigator.rides.whereabouts.has_chair = bool(chair_name)
            return navigator, sources

        daemon.serve(
            folder, open_navigator, listener, lambda url, opened: say("\n".join((f"Serving at {url}", *opened.notices)))
        )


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

    def on_ready(url: str, _: object) -> None:
        say(f"The demo is riding at {url} (Ctrl-C ends it)")
        if browser:
            Thread(target=webbrowser.open, args=(url,), daemon=True).start()

    with (
        tempfile.TemporaryDirectory(prefix="wheelchair-demo-") as folder,
        daemon.claim_port(load_settings(Path(folder)).port if port is None else port) as listener,
    ):
        with progress_bar() as report:
            open_navigator = set_up_demo(Path(folder), map_file, report)
        daemon.serve(Path(folder), open_navigator, listener, on_ready)
