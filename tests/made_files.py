"""Small files of the kinds that users bring, and a way to read them as an enrolment would."""

import io
import zipfile

import numpy as np
from PIL import Image

from inkmatch.intake import sources


def picture(seed=0, size=(120, 90)):
    """Smooth, and unlike any other seed's or any turn of itself."""
    blobs = np.random.default_rng(seed).integers(0, 256, (3, 4, 3), np.uint8)
    return Image.fromarray(blobs).resize(size, Image.Resampling.BICUBIC)


def encoded(image, kind="JPEG", **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def jpeg(seed=0):
    return encoded(picture(seed), quality=95)


def write(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data.encode() if isinstance(data, str) else data)
    return folder


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(file := io.BytesIO(), "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return file.getvalue()


def read(*paths, **options):
    return sources.read(paths, sources.Options(**options))


def read_file(folder, name, data, **options):
    return read(write(folder, {name: data}) / name, **options)


def pixels(entry):
    shown = entry.read().picture()
    return shown.crop(shown.frame, 10_000)


def shows(entry, image):
    found, wanted = pixels(entry), np.asarray(image.convert("RGB"))
    return found.shape == wanted.shape and np.abs(found.astype(int) - wanted).mean() < 4


def causes(remarks):
    return " | ".join(each.cause for each in remarks)
