"""A photo is rebuilt from its pixels, since a file's metadata can hold a position, a time and a serial number."""

import io
import warnings

from PIL import Image, ImageOps

from routing.phrases import Phrase
from wheelchair.errors import RefusalError

LARGEST_PHOTO_BYTES = 30 << 20
MOST_PIXELS = 40_000_000  # to decode; a JPEG is decoded at down to an eighth of its size
LONGEST_SIDE_PX = 1280
LARGEST_REBUILT_BYTES = 3 << 19  # pure noise comes to 1.1 MB
QUALITY = 80
FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "GIF", "BMP")


def is_rebuilt(content: bytes) -> bool:
    """Whether another's photo is as small and as bare as ours. It is signed, so it cannot be rebuilt here."""
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(content), formats=["JPEG"]) as image:
            # A browser's canvas adds its colour profile.
            is_bare = all(data.startswith((b"JFIF", b"ICC_PROFILE")) for _, data in getattr(image, "applist", ()))
            return is_bare and max(image.size) <= LONGEST_SIDE_PX and len(content) <= LARGEST_REBUILT_BYTES
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return False


def rebuilt(content: bytes) -> bytes:
    """An upright, small JPEG."""
    too_large = RefusalError(f"The photo has over {MOST_PIXELS // 10**6} million pixels. Choose a smaller one.")
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(content), formats=FORMATS) as image:
            image.draft("RGB", (LONGEST_SIDE_PX, LONGEST_SIDE_PX))
            if image.width * image.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            # Converting 16 bits to 8 would clip them and not scale them.
            upright = ImageOps.exif_transpose(image)
            upright = (upright.point(lambda value: value / 256) if upright.mode == "I;16" else upright).convert("RGBA")
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError, RuntimeError, EOFError) as error:
        raise RefusalError(
            Phrase("The photo is damaged, or is not a JPEG, PNG, WebP or AVIF. Choose another.")
        ) from error
    upright.thumbnail((LONGEST_SIDE_PX, LONGEST_SIDE_PX))
    fresh, saved = Image.new("RGB", upright.size, "white"), io.BytesIO()
    fresh.paste(upright, mask=upright)
    fresh.save(saved, "JPEG", quality=QUALITY)
    return saved.getvalue()
