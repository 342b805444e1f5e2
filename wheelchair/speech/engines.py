"""Text becomes a WAV file, by one of Debian's speech programs. The text goes in on standard input, as text."""

import io
import re
import shutil
import subprocess
import wave
from pathlib import Path

from wheelchair.errors import NotReadyError

DICTIONARY = "/var/lib/mecab/dic/open-jtalk/naist-jdic"
LONGEST_S = 20.0
_PIECES = re.compile(r".{1,250}$|.{1,249}[。、 ]|.{250}")  # open_jtalk reads 1,023 bytes, and drops the rest
_PACKAGES = {
    "espeak-ng": "espeak-ng",
    "open-jtalk": "open-jtalk open-jtalk-mecab-naist-jdic hts-voice-nitech-jp-atr503-m001",
}


def _command(engine: str, voice: str) -> list[str]:
    if engine == "open-jtalk":
        return ["open_jtalk", "-x", DICTIONARY, "-m", voice, "-r", "1.1", "-ow", "/dev/stdout"]
    return ["espeak-ng", "-b", "1", "-v", voice, "-s", "165", "--stdin", "--stdout"]


def what_is_missing(engine: str, voice: str) -> str | None:
    files = (DICTIONARY, voice) if engine == "open-jtalk" else ()
    if shutil.which(_command(engine, voice)[0]) and all(Path(file).exists() for file in files):
        return None
    return f"The {engine} voice is not installed. Run: sudo apt install {_PACKAGES[engine]}"


def spoken(text: str, engine: str, voice: str) -> bytes:
    if problem := what_is_missing(engine, voice):
        raise NotReadyError(problem)
    line = " ".join(text.replace("[[", " ").split())  # espeak-ng would take [[ for the start of phonemes
    pieces = [each for each in _PIECES.findall(line) if any(map(str.isalnum, each))]  # it fails on marks alone
    first, *others = pieces if engine == "open-jtalk" and pieces else [line]
    return _joined([_run(each, engine, voice) for each in (first, *others)]) if others else _run(first, engine, voice)


def _run(line: str, engine: str, voice: str) -> bytes:
    try:
        done = subprocess.run(
            _command(engine, voice), input=f"{line}\n".encode(), capture_output=True, timeout=LONGEST_S, check=True
        )
    except (OSError, subprocess.SubprocessError) as error:
        raise NotReadyError(f"{engine} failed to speak. Check the setting voice, and run: wheelchair doctor") from error
    return done.stdout


def _joined(sounds: list[bytes]) -> bytes:
    with wave.open(whole := io.BytesIO(), "wb") as writer:
        for sound in sounds:
            with wave.open(io.BytesIO(sound)) as reader:
                if not writer.getnframes():
                    writer.setparams(reader.getparams())
                writer.writeframes(reader.readframes(reader.getnframes()))
    return whole.getvalue()
