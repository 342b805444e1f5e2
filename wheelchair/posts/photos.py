"""A photo is rebuilt from its pixels, since a file's metadata can hold a position, a time and a serial number."""

import io
import re
import warnings

from PIL import ExifTags, Image

from routing.phrases import Phrase
from wheelchair.errors import RefusalError

LARGEST_PHOTO_BYTES = 30 << 20
MOST_PIXELS = 40_000_000  # to decode; a JPEG is decoded at down to an eighth of its size
LONGEST_SIDE_PX = 1280
LARGEST_REBUILT_BYTES = 3 << 19  # pure noise comes to 1.1 MB
QUALITY = 80
FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "GIF", "BMP")
# By EXIF orientation. Pillow's own exif_transpose also rewrites the metadata, and fails on a mistyped tag.
_TURNS = dict(zip(range(2, 9), map(Image.Transpose, (0, 3, 1, 5, 4, 6, 2)), strict=True))
_AFTER_THE_PIXELS = re.compile(rb"\xff[\xd9\xe0-\xef\xfe]")  # the end, a segment of metadata, or a comment


def is_rebuilt(content: bytes) -> bool:
    """Whether another's photo is as small and as bare as ours. It is signed, so it cannot be rebuilt here."""
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(file := io.BytesIO(content), formats=["JPEG"]) as image,
        ):
            # A browser's canvas adds its colour profile.
            is_bare = all(data.startswith((b"JFIF", b"ICC_PROFILE")) for _, data in getattr(image, "applist", ()))
            # Pillow lists only what comes before the pixels, and has stopped reading there.
            end = _AFTER_THE_PIXELS.search(content, file.tell())
            is_bare = is_bare and end is not None and content[end.start() :] == b"\xff\xd9"
            return is_bare and max(image.size) <= LONGEST_SIDE_PX and len(content) <= LARGEST_REBUILT_BYTES
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return False


def rebuilt(content: bytes) -> bytes:
    """An upright, small JPEG."""
    too_large = RefusalError(f"The photo has over {MOST_PIXELS // 10**6} million pixels. Choose a smaller one.")
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(content), formats=FORMATS) as image:
            pixels = image.width * image.height
            image.draft("RGB", (LONGEST_SIDE_PX, LONGEST_SIDE_PX))
            # A progressive JPEG is held at its full size, whatever size it is decoded at.
            if (pixels if image.info.get("progressive") else image.width * image.height) > MOST_PIXELS:
                raise Image.DecompressionBombError
            turn = _TURNS.get(image.getexif().get(ExifTags.Base.Orientation, 1))
            # Converting 16 bits to 8 would clip them and not scale them.
            small = image.point(lambda value: value / 256) if image.mode == "I;16" else image
            if small.mode not in ("RGB", "RGBA") or "transparency" in small.info:
                small = small.convert("RGBA")
            small.thumbnail((LONGEST_SIDE_PX, LONGEST_SIDE_PX))
            upright = (small if turn is None else small.transpose(turn)).convert("RGBA")
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError, RuntimeError, EOFError) as error:
        raise RefusalError(
            Phrase("The photo is damaged, or is not a JPEG, PNG, WebP or AVIF. Choose another.")
        ) from error
    fresh, saved = Image.new("RGB", upright.size, "white"), io.BytesIO()
    fresh.paste(upright, mask=upright)
    fresh.save(saved, "JPEG", quality=QUALITY)
    return saved.getvalue()
