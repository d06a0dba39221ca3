"""Where the pictures of an Excel workbook are: floating over its rows, or placed in its cells."""

from collections.abc import Mapping
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from inkmatch.intake.documents import attribute, links, xml

_UNITS_A_POINT = 12_700
_MOST_ROWS_COVERED = 1000


def _number(element: Element, path: str) -> int:
    return int(element.findtext(path) or 0)


def _row(anchor: Element, heights: Mapping[int, float], default_height: float) -> int:
    """The row where a picture starts, unless only its top edge strays into that row from the next."""

    def height(row: int) -> float:
        return heights.get(row, default_height) * _UNITS_A_POINT

    row, top = _number(anchor, "{*}from/{*}row"), _number(anchor, "{*}from/{*}rowOff")
    if anchor.find("{*}to") is not None:
        last = min(_number(anchor, "{*}to/{*}row"), row + _MOST_ROWS_COVERED)
        bottom = sum(map(height, range(row, last))) + _number(anchor, "{*}to/{*}rowOff")
    else:
        top += sum(int(position.get("y", 0)) for position in anchor.iterfind("{*}pos"))
        bottom = top + sum(int(extent.get("cy", 0)) for extent in anchor.iterfind("{*}ext"))
    point: float = top
    for _ in range(_MOST_ROWS_COVERED):
        if point < height(row):
            break
        point, bottom, row = point - height(row), bottom - height(row), row + 1
    strays = height(row) - point < min(height(row), bottom - point) / 2
    return row + 1 if strays else row


def floating(book: ZipFile, sheet: str, heights: Mapping[int, float], default_height: float) -> list[tuple[int, str]]:
    """The row and the part of each picture over a sheet whose rows have those heights, in points."""
    found = []
    for drawing in (part for part in links(book, sheet).values() if "drawings/" in part and part.endswith(".xml")):
        parts = links(book, drawing)
        for anchor in xml(book, drawing):
            for picture in anchor.iterfind(".//{*}blip"):
                if part := parts.get(attribute(picture, "embed")):
                    found.append((_row(anchor, heights, default_height), part))
    return found


def in_cells(book: ZipFile) -> dict[str, str]:
    """The part of each picture in a cell: for Excel by the cell's `vm` attribute, for WPS Office by its name."""
    found = {}
    parts = links(book, "xl/cellimages.xml")
    for picture in xml(book, "xl/cellimages.xml").iterfind(".//{*}pic"):
        for name, image in zip(picture.iterfind(".//{*}cNvPr"), picture.iterfind(".//{*}blip"), strict=False):
            found[name.get("name", "")] = parts[attribute(image, "embed")]

    # Excel goes from the cell to its metadata, to a rich value, to a link, to the picture.
    metadata, parts = xml(book, "xl/metadata.xml"), links(book, "xl/richData/richValueRel.xml")
    pictures = [parts[attribute(link, "id")] for link in xml(book, "xl/richData/richValueRel.xml")]
    keys = [[key.get("n") for key in each] for each in xml(book, "xl/richData/rdrichvaluestructure.xml")]
    rich_values = list(xml(book, "xl/richData/rdrichvalue.xml"))
    blocks = metadata.findall("{*}futureMetadata[@name='XLRICHVALUE']/{*}bk//{*}rvb")
    for number, record in enumerate(metadata.iterfind("{*}valueMetadata/{*}bk/{*}rc"), 1):
        if (block := int(record.get("v", 0))) < len(blocks):
            rich = rich_values[int(blocks[block].get("i", 0))]
            stated = dict(zip(keys[int(rich.get("s", 0))], rich.iterfind("{*}v"), strict=False))
            if (link := stated.get("_rvRel:LocalImageIdentifier")) is not None:
                found[str(number)] = pictures[int(link.text or 0)]
    return found
