"""Photos, and corrections of posts, over HTTP."""

import io
import struct

import numpy as np
import pytest
from PIL import Image, ImageOps, PngImagePlugin

from tests.running import daemon
from wheelchair.errors import RefusalError
from wheelchair.posts.photos import is_rebuilt, rebuilt

SECRET = "serial-4711"


def photo(size=(300, 200), orientation=1, kind="JPEG", colour="blue"):
    """Red in its top left corner as it is stored, and with a secret in every place that metadata hides."""
    image, exif, text = Image.new("RGB", size, colour), Image.Exif(), PngImagePlugin.PngInfo()
    image.paste("red", (0, 0, size[0] // 4, size[1] // 4))
    exif[0x0112], exif[0x010F] = orientation, SECRET
    exif.get_ifd(0x8825)[27] = SECRET  # among the GPS tags
    text.add_text("Author", SECRET)
    image.save(saved := io.BytesIO(), kind, exif=exif, comment=SECRET, xmp=SECRET.encode(), pnginfo=text)
    return saved.getvalue() + SECRET.encode()


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_photo_is_turned_upright_shrunk_and_keeps_no_metadata(kind):
    found = rebuilt(photo((3000, 1500), orientation=6, kind=kind))
    image = Image.open(io.BytesIO(found))
    assert (image.format, image.size) == ("JPEG", (640, 1280))
    assert image.getpixel((630, 10))[0] > 200
    assert SECRET.encode() not in found
    assert not image.getexif()
    assert [name for name, _ in image.applist] == ["APP0"]


@pytest.mark.parametrize(
    ("mode", "colour", "grey"), [("RGBA", (0, 0, 0, 0), 255), ("CMYK", (0, 0, 0, 127), 128), ("I;16", 0x8000, 128)]
)
def test_other_kinds_of_pixel_keep_their_look(mode, colour, grey):
    Image.new(mode, (20, 20), colour).save(saved := io.BytesIO(), "JPEG" if mode == "CMYK" else "PNG")
    assert Image.open(io.BytesIO(rebuilt(saved.getvalue()))).getpixel((5, 5)) == pytest.approx((grey,) * 3, abs=3)


@pytest.mark.parametrize("content", [b"", b"<svg onload='alert(1)'/>", photo()[:900], photo(kind="PNG")[:400]], ids=len)
def test_a_broken_photo_is_refused(content):
    with pytest.raises(RefusalError, match="damaged"):
        rebuilt(content)


@pytest.mark.parametrize("side", [7000, 20_000])
def test_a_small_file_of_very_many_pixels_is_refused(side):
    Image.new("1", (side, side)).save(saved := io.BytesIO(), "PNG")
    with pytest.raises(RefusalError, match="million pixels"):
        rebuilt(saved.getvalue())


def test_photos_and_corrections_over_http(tmp_path):
    with daemon("serve", "--port", 0, "--data", tmp_path) as client:
        said = {"genre": "kerb", "lat": 48.0, "lon": 11.0, "comment": "High", "measure": 12.0, "level": 2}
        url = f"/api/posts/{client.post('/api/posts', json=said).json()['id']}"
        for content, status in ((bytes(31 << 20), 413), (b"junk", 422)):
            refused = client.post(f"{url}/photos", content=content)
            assert (refused.status_code, "photo" in refused.json()["detail"]) == (status, True)
        assert {name: client.get(url).json()[name] for name in said} == said

        colours = ("blue", "blue", "green", "white", "black", "yellow")
        statuses = [client.post(f"{url}/photos", content=photo(colour=each)).status_code for each in colours]
        assert statuses == [201] * 5 + [422]  # the same photo twice is one
        first, second, *_ = client.get(url).json()["photos"]
        jpegs = [client.get(each).content for each in (first, second)]
        assert client.delete(first).status_code == 204
        assert client.get(first).status_code == 404

        changed = client.patch(url, json={"genre": "slope", "lat": 48.1, "lon": 11.0}).json()
        assert (changed["comment"], changed["measure"], changed["lat"], len(changed["photos"])) == (
            "High",
            None,
            48.1,
            3,
        )
        assert changed["level"] == 2
        assert client.patch(url, json={"measure": 3}).json()["blocks"] is False  # within the rider's limits
        for wrong in ({"genre": None}, {"heading_deg": 2}, {"facilities": {"sauna": True}}, {"photos": []}):
            assert client.patch(url, json=wrong).status_code == 422

        assert jpegs[1][-300:] in (tmp_path / "store.sqlite").read_bytes()
        client.delete(url)
        assert not any(jpeg[-300:] in (tmp_path / "store.sqlite").read_bytes() for jpeg in jpegs)
        assert client.patch(url, json={"comment": "back"}).status_code == 404


@pytest.mark.parametrize("orientation", range(1, 9))
def test_each_orientation_is_turned_as_pillow_would(orientation):
    given = photo(orientation=orientation)
    ours, theirs = Image.open(io.BytesIO(rebuilt(given))), ImageOps.exif_transpose(Image.open(io.BytesIO(given)))
    assert np.abs(np.asarray(ours, float) - np.asarray(theirs)).mean() < 3


def test_a_mistyped_tag_does_not_stop_a_photo():
    # Make, which is text, is renumbered as XResolution, which is a fraction.
    given = photo(orientation=6).replace(b"\x01\x0f\x00\x02", b"\x01\x1a\x00\x02")
    assert Image.open(io.BytesIO(given)).getexif()[0x011A] == SECRET
    assert Image.open(io.BytesIO(rebuilt(given))).size == (200, 300)


def test_a_progressive_jpeg_is_judged_by_its_full_size():
    Image.new("RGB", (300, 200)).save(saved := io.BytesIO(), "JPEG", progressive=True)
    with pytest.raises(RefusalError, match="million pixels"):
        rebuilt(saved.getvalue().replace(struct.pack(">HH", 200, 300), struct.pack(">HH", 9000, 12000), 1))


def test_anothers_photo_may_hide_nothing_after_its_pixels():
    bare = rebuilt(photo())
    hiding = bare + b"35.6,139.7", bare[:-2] + b"\xff\xe1\x00\x06Exif\xff\xd9", bare[:-50]
    assert [*map(is_rebuilt, (bare, *hiding))] == [True, False, False, False]
