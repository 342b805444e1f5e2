"""NMEA from a serial port, at whatever rate the receiver talks. Nothing is ever written to it."""

import time
from collections.abc import Iterator
from itertools import cycle
from threading import Event

import serial

from firmware_bridge.nmea import NmeaDecoder
from firmware_bridge.ports import keep_listening, open_port, read_some
from firmware_bridge.readings import NoReceiver, Reading

BAUD_RATES = (9600, 4800, 38400, 115200, 57600, 19200, 230400, 460800)  # commonest first
TRY_FOR_S = 1.5  # a receiver speaks at least once a second
SILENT_AFTER_S = 5.0
GATHER_S = 0.05  # so that a burst is read in a few pieces, and not byte by byte


def serial_readings(name: str, first_baud: int, stop: Event) -> Iterator[Reading]:
    rates = cycle(dict.fromkeys((first_baud, *BAUD_RATES)))
    baud = next(rates)

    def listen(port: serial.Serial) -> Iterator[Reading]:
        nonlocal baud
        decoder, give_up_s, noise, tried = NmeaDecoder(), time.monotonic() + TRY_FOR_S, 0, 0
        while not stop.wait(GATHER_S):
            data, now_s = read_some(port), time.monotonic()
            noise += len(data)
            if readings := decoder.feed(data, now_s):
                give_up_s, noise, tried = now_s + SILENT_AFTER_S, 0, 0
                yield from readings
            elif now_s > give_up_s and not noise:  # at a wrong rate it would be heard as noise
                give_up_s = now_s + TRY_FOR_S
                yield NoReceiver(f"The receiver at {name} is silent. Check its power and its cable.")
            elif now_s > give_up_s:
                give_up_s, noise, tried = now_s + TRY_FOR_S, 0, tried + 1
                port.baudrate = baud = next(rates)
                if tried >= len(BAUD_RATES):
                    yield NoReceiver(f"{name} sends no NMEA at any rate. Set the receiver to send RMC and GGA.")

    return keep_listening(lambda: open_port(name, baud), listen, NoReceiver, stop)
