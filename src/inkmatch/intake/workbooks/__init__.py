"""Workbooks, read as their cells are shown: xlsx, xls and ods."""

from inkmatch.errors import UsageError
from inkmatch.intake import archives
from inkmatch.intake.archives import Member
from inkmatch.intake.files import MAX_BYTES, File, refusing, too_large
from inkmatch.intake.sheet import Sheet, Size
from inkmatch.intake.workbooks import ods, xls, xlsx


def sheets(file: File, is_zip: bool) -> list[Sheet]:
    """The visible sheets."""
    with refusing(file.source, "intake-workbook-damaged"):
        if not is_zip:
            return xls.sheets(file.read(), Size())
        if not file.parts and file.size() > MAX_BYTES:
            raise UsageError(too_large())
        with file.opened(Member) as book, refusing(file.source, "intake-workbook-damaged"):
            archives.Allowance(size=0).spend(book)
            return ods.sheets(book, Size()) if "content.xml" in book.namelist() else xlsx.sheets(book, file, Size())
