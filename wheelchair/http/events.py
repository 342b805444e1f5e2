"""Server-sent events. A slow reader skips to the present state, so nothing queues up and nothing stale is sent."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import suppress

from fastapi.sse import format_sse_event

from wheelchair.http.answers import worded
from wheelchair.navigator import Navigator

LOOK_EVERY_S = 1.0  # a fix grows stale without anything happening


async def event_stream(navigator: Navigator, is_closing: Callable[[], bool]) -> AsyncIterator[bytes]:
    changed, loop = asyncio.Event(), asyncio.get_running_loop()

    def wake() -> None:
        with suppress(RuntimeError):  # the loop has closed
            loop.call_soon_threadsafe(changed.set)

    sent: dict[str, bytes] = {}
    navigator.world.listeners.add(wake)
    navigator.watchers += 1
    try:
        yield format_sse_event(retry=1000)
        while not is_closing():
            changed.clear()
            now = {topic: worded(state) for topic, state in (await asyncio.to_thread(navigator.snapshot)).items()}
            news, sent = [(topic, data) for topic, data in now.items() if data != sent.get(topic)], now
            if news:  # in one piece: asyncio logs each further write to a reader who has gone
                yield b"".join(format_sse_event(data_str=data.decode(), event=topic) for topic, data in news)
            with suppress(TimeoutError):
                await asyncio.wait_for(changed.wait(), LOOK_EVERY_S)
    finally:
        navigator.world.listeners.discard(wake)
        navigator.watchers -= 1
