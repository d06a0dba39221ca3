"""OpenDocument workbooks. They store each cell's text as it is shown, which the libraries for values leave out."""

from collections.abc import Iterator, Mapping
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

from inkmatch.errors import UsageError
from inkmatch.intake import archives
from inkmatch.intake.documents import attribute, local, xml
from inkmatch.intake.sheet import Merge, Sheet, Size
from inkmatch.intake.workbooks import values
from inkmatch.messages import Message

_MOST_SPACES = 100


def _pieces(element: Element) -> Iterator[str]:
    yield element.text or ""
    for child in element:
        if (name := local(child.tag)) == "s":
            yield " " * min(_MOST_SPACES, int(attribute(child, "c") or 1))
        else:
            yield {"tab": "\t", "line-break": "\n"}.get(name) or "".join(_pieces(child))
        yield child.tail or ""


def _text(cell: Element, stated: Mapping[str, str]) -> str:
    shown = "\n".join("".join(_pieces(paragraph)) for paragraph in cell.iterfind("{*}p"))
    if day := stated.get("date-value"):
        return day.removesuffix("T00:00:00").replace("T", " ")
    if stated.get("value-type") == "float" and "value" in stated:
        number = float(stated["value"])
        is_padded = shown.startswith("0") and shown.isdigit()
        has_prefix = shown[:1].isalpha() or "-" in shown[1:]
        if not (number.is_integer() and (is_padded or has_prefix)):
            return values.text(number)
    return shown or stated.get("string-value", "")


def _read_row(element: Element, row: int, sheet: Sheet, size: Size, members: Mapping[str, int]) -> list[Merge]:
    """Fills in the row and its repeats. Gives the top, bottom and column of each cell that is merged down."""
    rows, column, merges = range(row, row + int(attribute(element, "number-rows-repeated") or 1)), 0, []
    for cell in element:
        # LibreOffice's own `value-type`, which alone can be "error", comes after the standard's.
        stated = {local(key): value for key, value in cell.items()}
        columns = range(column, column + int(stated.get("number-columns-repeated", 1)))
        column, text = columns.stop, _text(cell, stated)
        images = [next(iter(frame.iterfind("{*}image")), frame) for frame in cell.iterfind(".//{*}frame")]
        pictures = [members[part] for image in images if (part := attribute(image, "href")) in members]
        if text or pictures or "formula" in stated:
            count = len(rows) * len(columns)
            size.reach(rows.stop, columns.stop, filled=count, characters=count * len(text))
            for each in rows:
                if stated.get("value-type") == "error":
                    sheet.note_error(each, columns.start, text)
                elif "formula" in stated and "value-type" not in stated and not len(cell):
                    sheet.note_formula(each, columns.start)
                if pictures:
                    sheet.pictures.setdefault(each, []).extend(pictures)
                for at in columns:
                    sheet.put(each, at, text)
        if (spanned := int(stated.get("number-rows-spanned", 1))) > 1:
            merges.append((row, row + spanned - 1, columns.start))
    return merges


def sheets(book: ZipFile, size: Size) -> list[Sheet]:
    if xml(book, "META-INF/manifest.xml").find(".//{*}encryption-data") is not None:
        raise UsageError(Message("intake-password"))
    members = {name: number for number, name in enumerate(book.namelist())}
    found: list[Sheet] = []
    hidden_styles: set[str] = set()
    merges: list[Merge] = []
    sheet, row = None, 0
    for event, element in iterparse(archives.stream(book, book.getinfo("content.xml")), ("start", "end")):
        name = local(element.tag)
        if event == "start":
            if name == "table":
                is_hidden = attribute(element, "style-name") in hidden_styles
                sheet, row, merges = None if is_hidden else Sheet(attribute(element, "name")), 0, []
        elif name == "style" and any(attribute(each, "display") == "false" for each in element):
            hidden_styles.add(attribute(element, "name"))
        elif name == "table-row":
            if sheet:
                merges += _read_row(element, row, sheet, size, members)
            row += int(attribute(element, "number-rows-repeated") or 1)
            element.clear()
        elif name == "shapes" and sheet:  # Anchored to the page, and so to no row.
            sheet.unread_pictures = element.find(".//{*}image") is not None
        elif name == "table" and sheet:
            sheet.merge_down(merges, size)
            found.append(sheet)
            size.next_sheet()
            element.clear()
    return found
