"""Text becomes a WAV file, by one of Debian's speech programs. The text goes in on standard input, as text."""

import shutil
import subprocess
from pathlib import Path

from wheelchair.errors import NotReadyError

DICTIONARY = "/var/lib/mecab/dic/open-jtalk/naist-jdic"
LONGEST_S = 20.0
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
    try:
        done = subprocess.run(
            _command(engine, voice), input=f"{line}\n".encode(), capture_output=True, timeout=LONGEST_S, check=True
        )
    except (OSError, subprocess.SubprocessError) as error:
        raise NotReadyError(f"{engine} failed to speak. Check the setting voice, and run: wheelchair doctor") from error
    return done.stdout
