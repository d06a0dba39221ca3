import io
import struct
import subprocess
import sys
import zlib

import numpy as np
import pillow_heif
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageCms
from support import tattoo

from inkmatch import InputError, PhotoFile
from inkmatch.intake import colours, photo
from inkmatch.records import Box

PIXELS = tattoo("dragon")[0][200:440:2, 140:340:2]
IMAGE = Image.fromarray(PIXELS)
FORMATS = ("JPEG", "PNG", "TIFF", "WEBP", "AVIF", "BMP", "GIF", "JPEG2000", "HEIF")
pillow_heif.register_heif_opener()


def encoded(image, kind, **options):
    image.save(buffer := io.BytesIO(), kind, **({"quality": 90} if kind == "JPEG" else {}) | options)
    return buffer.getvalue()


def read(data):
    picture = PhotoFile("photo.dat", data).picture()
    pixels = picture.crop(picture.frame, 10_000)
    assert pixels.shape == (picture.frame.height, picture.frame.width, 3)
    return pixels


def difference(data, expected=PIXELS):
    return np.abs(read(data).astype(int) - expected).mean()


@pytest.mark.parametrize("kind", FORMATS)
def test_formats_are_read_by_content(kind):
    assert difference(encoded(IMAGE, kind)) < 4


# What a camera stores for each orientation tag, so that the photo is displayed upright.
T = Image.Transpose
STORED = {
    2: T.FLIP_LEFT_RIGHT,
    3: T.ROTATE_180,
    4: T.FLIP_TOP_BOTTOM,
    5: T.TRANSPOSE,
    6: T.ROTATE_90,
    7: T.TRANSVERSE,
    8: T.ROTATE_270,
}


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "TIFF", "WEBP", "AVIF", "HEIF"])
@pytest.mark.parametrize("orientation", STORED)
def test_every_orientation_is_upright(kind, orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    assert difference(encoded(IMAGE.transpose(STORED[orientation]), kind, exif=exif.tobytes())) < 4


def tag_block(*entries):
    """Little-endian TIFF tags, each its number, type, count and four bytes of value."""
    listed = b"".join(struct.pack("<HHI4s", *entry) for entry in sorted(entries))
    return b"II*\0\x08\0\0\0" + struct.pack("<H", len(entries)) + listed + bytes(64)


TURNED = (274, 3, 1, b"\6")
ODD_TAGS = {
    "a resolution as text": (282, 2, 3, b"72"),
    "a resolution beyond the end": (282, 5, 1, b"\xff\xff\xff"),
    "a unit as a fraction": (296, 5, 1, b"\x08"),
    "XMP as numbers": (700, 3, 2, b"\1\0\2"),
    "an orientation as text": (274, 2, 2, b"6"),
}


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF"])
@pytest.mark.parametrize("odd", ODD_TAGS.values(), ids=ODD_TAGS)
def test_a_malformed_tag_costs_neither_the_photo_nor_its_orientation(kind, odd):
    stored = IMAGE.transpose(STORED[6])
    if kind == "TIFF":
        data = encoded(stored, kind, tiffinfo={274: 6, 282: 72, 283: 72, 296: 3, 700: b"abc"})
        at = next(at for at in range(10, 400, 12) if data[at : at + 2] == struct.pack("<H", odd[0]))
        data = data[:at] + struct.pack("<HHI4s", *odd) + data[at + 12 :]
    else:
        entries = {entry[0]: entry for entry in (TURNED, (282, 3, 1, b"H"), (296, 3, 1, b"\3"), odd)}
        data = encoded(stored, kind, exif=b"Exif\0\0" + tag_block(*entries.values()))
    assert difference(data) < 4


@pytest.mark.parametrize("tags", [{50706: b"\1\4\0\0"}, {254: 1, 330: 8}], ids=["DNG", "NEF or ARW"])
def test_a_raw_file_is_never_read_as_its_thumbnail(tags):
    with pytest.raises(InputError, match="RAW"):
        read(encoded(IMAGE, "TIFF", tiffinfo=tags))


def test_a_giant_photo_is_reduced_strip_by_strip_to_the_same_picture(monkeypatch):
    monkeypatch.setattr(photo, "WORKING_PIXELS", 3000)
    monkeypatch.setattr(colours, "_STRIP_PIXELS", 700)
    picture = PhotoFile("giant", encoded(IMAGE.convert("RGBA"), "PNG")).picture()
    assert picture.frame == (0, 0, 100, 120) and np.array_equal(picture.crop(picture.frame, 999), IMAGE.reduce(2))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a limit on memory")
def test_lack_of_memory_is_not_called_damage(tmp_path):
    (tmp_path / "a.png").write_bytes(claiming(14_000, 14_000))
    code = (
        "import os, resource, sys, inkmatch; file = inkmatch.PhotoFile.read(sys.argv[1]); file.pages(); "
        "used = int(open('/proc/self/statm').read().split()[0]) * resource.getpagesize(); "
        "resource.setrlimit(resource.RLIMIT_AS, (used + 10**8, -1)); file.picture()"
    )
    done = subprocess.run([sys.executable, "-c", code, tmp_path / "a.png"], capture_output=True, text=True, check=False)
    assert "not enough free memory" in done.stderr.splitlines()[-1]


def test_black_lines_on_nothing_are_black_on_white():
    image = Image.new("RGBA", (20, 20))
    image.putpixel((3, 4), (0, 0, 0, 255))
    pixels = read(encoded(image, "PNG"))
    assert (pixels[4, 3].max(), pixels[0, 0].min()) == (0, 255)


@pytest.mark.parametrize("kind", ["PNG", "TIFF"])
@pytest.mark.parametrize("gain", [257, 16])
def test_deep_grey_is_rescaled(kind, gain):
    grey = np.asarray(IMAGE.convert("L"))
    assert difference(encoded(Image.fromarray(grey.astype(np.uint16) * gain), kind), grey[..., None]) < 2


@pytest.mark.parametrize(("mode", "kind"), [("CMYK", "JPEG"), ("CMYK", "TIFF"), ("P", "PNG"), ("LAB", "TIFF")])
def test_other_colour_spaces_give_the_same_colours(mode, kind):
    assert difference(encoded(IMAGE.quantize() if mode == "P" else IMAGE.convert(mode), kind)) < 4


def test_a_colour_profile_is_applied():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"temp").replace(b"bXYZ", b"rXYZ").replace(b"temp", b"bXYZ")
    swapped = swapped.replace("sRGB".encode("utf-16-be"), "sBGR".encode("utf-16-be"))
    assert difference(encoded(Image.fromarray(PIXELS[..., ::-1].copy()), "PNG", icc_profile=swapped)) < 1


def test_every_page_of_a_tiff_is_a_photo():
    file = PhotoFile("scan", encoded(IMAGE, "TIFF", save_all=True, append_images=[IMAGE.resize((30, 50))]))
    assert file.named_pages("scan") == {"scan#1": 0, "scan#2": 1}
    assert file.picture(1).frame == (0, 0, 30, 50)


def test_a_large_photo_is_decoded_small_but_a_small_box_keeps_its_detail():
    large = Image.new("RGB", (8000, 6000), "tan")
    large.paste(IMAGE, (4000, 3000))
    picture = PhotoFile("large", encoded(large, "JPEG", quality=95)).picture()
    assert picture.crop(picture.frame, 224).shape == (750, 1000, 3)
    assert np.abs(picture.crop(Box(4000, 3000, 4100, 3120), 224).astype(int) - PIXELS).mean() < 3


def claiming(width, height):
    data, header = encoded(IMAGE, "PNG"), b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"words", "not an image"),
        (encoded(IMAGE, "JPEG")[:1500], "truncated"),
        (claiming(15_000, 15_000), "200 megapixels"),
        (claiming(90_000, 90_000), "200 megapixels"),
    ],
    ids=range(5),
)
def test_bad_files_are_refused_by_name_and_cause(tmp_path, data, cause):
    (tmp_path / "bad.jpg").write_bytes(data)
    with pytest.raises(InputError, match=rf"bad\.jpg: .*{cause}"):
        PhotoFile.read(tmp_path / "bad.jpg").picture()


def test_a_file_past_the_limit_is_not_read(tmp_path):
    with (tmp_path / "huge.jpg").open("wb") as file:
        file.truncate(200_000_001)
    with pytest.raises(InputError, match="200 MB"):
        PhotoFile.read(tmp_path / "huge.jpg")


def test_heic_without_the_extra_names_it(tmp_path):
    (tmp_path / "a.heic").write_bytes(encoded(IMAGE, "HEIF"))
    code = (
        "import sys; sys.modules['pillow_heif'] = None; import inkmatch; inkmatch.PhotoFile.read(sys.argv[1]).picture()"
    )
    done = subprocess.run(
        [sys.executable, "-c", code, tmp_path / "a.heic"], capture_output=True, text=True, check=False
    )
    assert "`heic` extra" in done.stderr


SAMPLES = [encoded(IMAGE.resize((40, 48)), kind) for kind in FORMATS]


@pytest.mark.filterwarnings("ignore")
@given(
    st.sampled_from(SAMPLES),
    st.lists(st.tuples(st.integers(0, 400), st.integers(0, 255)), max_size=4),
    st.floats(0.1, 2),
)
def test_a_damaged_file_is_read_or_cleanly_refused(sample, changes, kept):
    data = bytearray(sample[: int(kept * len(sample))])
    for place, value in changes:
        data[place % len(data)] = value
    try:
        picture = PhotoFile("x", bytes(data)).picture()
    except InputError as error:
        assert error.cause
    else:
        assert picture.crop(picture.frame, 224).dtype == np.uint8
