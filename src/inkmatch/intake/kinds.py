"""Tells a file's kind by its first bytes, so that a refusal can name it."""

import re
from contextlib import suppress

from PIL import ExifTags, Image

from inkmatch.messages import Message

OFFICE_97 = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
"""The container of .xls and .doc files, and of any Office file with a password."""

# The first that fits counts. Each kind has a message `intake-kind-KIND`.
_SIGNATURES = {
    "transaction": rb"1\.0*1:[0-9]{1,10}[\x1c\x1d]|[^<]{0,20}<.*NISTBiometricInformationExchange",
    "dicom": rb".{128}DICM",
    "raw": rb"II\*\0.{4}CR|IIR[OS]|MMOR|IIU\0|FUJIFILMCCD-RAW|.{4}ftypcrx |FOVb|II.{4}HEAPCCDR|\0MRM",
    "heic": rb".{4}ftyp(hei[cxms]|hev[cx]|m[is]f1)",
    "sound": rb"ID3[\x02-\x04]|RIFF.{4}WAVE|fLaC|OggS|#!AMR|.{4}ftypM4A",
    "video": rb".{4}(ftyp(?!avi[fs])|moov|mdat)|RIFF.{4}AVI |\x1aE\xdf\xa3|0&\xb2u\x8ef\xcf|FLV\x01|\0\0\x01[\xb3\xba]"
    rb"|(.{4})?G(.{187}G|.{191}G){4}",
    "zip": rb"PK(\x03\x04|\x05\x06|\x07\x08)",
    "pdf": rb"(\xef\xbb\xbf)?\s*%PDF-",
    "archive": rb"Rar!\x1a|7z\xbc\xaf|\x1f\x8b\x08|BZh[1-9]1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|.{257}ustar",
    "old-office": re.escape(OFFICE_97) + rb"|\{\\rtf",
    "drawing": rb"(\xef\xbb\xbf)?\s*(<[?!][^>]*>\s*)*<svg|\x01\0\0\0.{36} EMF|\xd7\xcd\xc6\x9a|%!PS|\xc5\xd0\xd3\xc6",
    "web-page": rb"(\xef\xbb\xbf)?\s*(<[?!][^>]*>\s*)*(?i:<(html|head|meta|body|table|style|div)\b)|MIME-Version:",
    "xml": rb"(\xef\xbb\xbf)?\s*<\?xml",
    "photoshop": rb"8BPS",
    "jpeg-xl": rb"\xff\x0a|\0\0\0\x0cJXL ",
    "wsq": rb"\xff\xa0\xff[\xa2-\xa8]",
}
_PATTERNS = {kind: re.compile(signature, re.DOTALL) for kind, signature in _SIGNATURES.items()}
_SENSOR_DATA = (32803, 34892)
"""A TIFF's photometric interpretations for a colour filter array and for linear raw."""


def of(start: bytes) -> str | None:
    """None for an image, for text, and for what is unknown."""
    return next((kind for kind, pattern in _PATTERNS.items() if pattern.match(start[:2048])), None)


def no_photo(kind: str) -> Message:
    """Why a file of that kind is not read as a photo, and what to do."""
    return Message(f"intake-kind-{kind}")


def is_raw_tiff(data: bytes) -> bool:
    """DNG, NEF, ARW and their like are TIFFs, of which Pillow would read the thumbnail."""
    if not data.startswith((b"II*\0", b"MM\0*")):
        return False
    with suppress(Exception):  # A damaged TIFF is for the decoder to judge.
        tags = Image.Exif()
        tags.load(data)
        is_preview = tags.get(ExifTags.Base.NewSubfileType, 0) & 1
        return bool(
            ExifTags.Base.DNGVersion in tags
            or tags.get(ExifTags.Base.PhotometricInterpretation) in _SENSOR_DATA
            or (is_preview and ExifTags.Base.SubIFDs in tags)
        )
    return False
