"""The pages that both reports are printed on: text in any script, tables, pictures, and a frame on every page."""

import io
import logging
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, tzinfo
from pathlib import Path
from typing import cast

from fpdf import FPDF

import inkmatch
from inkmatch.ink.rendering import encoded
from inkmatch.messages import Language, Message, worded
from inkmatch.records import Pixels
from inkmatch.report import fonts

MARGIN, LABEL_WIDTH, PADDING = 18, 36, 1.2
"""Millimetres, as are all lengths here."""
TEXT_SIZE, SMALL_SIZE = 9, 7.5
INK, QUIET, RULE, SHADE = (0, 0, 0), (85, 85, 85), (185, 185, 185), (238, 238, 238)
PAGE = (210, 279)
"""The width of A4 and the height of US Letter, so that the pages print unscaled on either."""


@dataclass(frozen=True)
class Printing:
    """Who prints a report, and for what reader."""

    by: str
    language: Language
    zone: tzinfo | None
    """None is this machine's."""


class Document:
    def __init__(self, title: str, case: str, printing: Printing) -> None:
        """`title` and `case` head every page."""
        logging.getLogger("fontTools").setLevel(logging.ERROR)
        self._printing = printing
        self._fallbacks: list[Path] = []
        self._unprintable: set[str] = set()
        self._running_head = Message("report-running-head", case=case, title=title)
        pdf = self._pdf = FPDF(format=PAGE)
        pdf.alias_nb_pages(None)  # type: ignore[arg-type]  # It would replace "{nb}" in a user's text.
        pdf.header = self._head  # type: ignore[method-assign]
        pdf.add_font("text", "", fonts.REGULAR)
        pdf.add_font("text", "B", fonts.BOLD)
        pdf.set_text_shaping(True)
        pdf.set_lang(printing.language)
        pdf.set_title(self.words(title))
        pdf.set_margins(MARGIN, 12)
        pdf.set_auto_page_break(True, 22)
        pdf.c_margin = 0
        pdf.add_page()

    def words(self, *parts: str, between: str = " ") -> str:
        """Messages in the report's language and users' text as it is, joined; empty parts are left out."""
        return between.join(worded(part, self._printing.language, "page") for part in parts if part)

    def lines(self, *parts: str) -> str:
        return self.words(*parts, between="\n")

    def sentences(self, *parts: str) -> str:
        """A line each, with a capital. None may begin with a user's text."""
        return "\n".join(text[:1].upper() + text[1:] for text in map(self.words, parts))

    def time(self, moment: str) -> str:
        """An ISO time as the reader's clock showed it, with the offset that makes it unambiguous."""
        local = datetime.fromisoformat(moment).astimezone(self._printing.zone)
        return f"{local:%Y-%m-%d %H:%M} (UTC{local.isoformat(timespec='minutes')[16:]})"

    def _printable(self, text: str) -> str:
        text = self.words(text).replace("\t", " ").replace("\r", "")
        extra, unprintable = fonts.fallbacks(text)
        for path in (path for path in extra if path not in self._fallbacks):
            self._pdf.add_font(f"extra{len(self._fallbacks)}", "", path)
            self._fallbacks.append(path)
            self._pdf.set_fallback_fonts([f"extra{n}" for n in range(len(self._fallbacks))], exact_match=False)
        self._unprintable |= unprintable
        return "".join(f"[U+{ord(each):04X}]" if each in unprintable else each for each in text) or " "

    def _height(self, text: str, width: float, size: float = TEXT_SIZE, bold: bool = False) -> float:
        self._pdf.set_font("text", "B" if bold else "", size)
        lines = self._pdf.multi_cell(width, size / 2, self._printable(text), align="L", dry_run=True, output="LINES")
        return len(cast(list[str], lines)) * size / 2

    def _write(
        self, text: str, width: float = 0, size: float = TEXT_SIZE, bold: bool = False, quiet: bool = False
    ) -> None:
        self._pdf.set_font("text", "B" if bold else "", size)
        self._pdf.set_text_color(*(QUIET if quiet else INK))
        self._pdf.multi_cell(width, size / 2, self._printable(text), align="L", new_x="LMARGIN", new_y="NEXT")

    def _rule(self) -> None:
        self._pdf.set_draw_color(*RULE)
        self._pdf.line(MARGIN, self._pdf.y, MARGIN + self._pdf.epw, self._pdf.y)

    def _head(self) -> None:
        self._write(self._running_head, size=SMALL_SIZE, quiet=True)
        self._pdf.ln(1)
        self._rule()
        self._pdf.ln(4)

    def need(self, room: float) -> None:
        """Start a new page unless that much is left of this one."""
        if self._pdf.will_page_break(room):
            self._pdf.add_page()

    def title(self, text: str) -> None:
        self._write(text, size=17, bold=True)
        self._pdf.ln(3)

    def heading(self, text: str, room: float = 25, size: float = 11.5) -> None:
        """`room` is for the heading and what must stay with it."""
        self.need(room)
        self._pdf.ln(size / 3)
        self._write(text, size=size, bold=True)
        self._pdf.ln(1.5)

    def say(self, text: str, bold: bool = False) -> None:
        self._write(text, bold=bold)
        self._pdf.ln(1.5)

    def note(self, text: str) -> None:
        self._write(text, size=SMALL_SIZE, quiet=True)
        self._pdf.ln(1.5)

    def fact(self, name: str, value: str, size: float = TEXT_SIZE) -> None:
        """A labelled value; nothing if the value is empty."""
        if not value:
            return
        pdf = self._pdf
        label_height = self._height(name, LABEL_WIDTH - 2, size, bold=True)
        self.need(max(label_height, min(20, self._height(value, pdf.epw - LABEL_WIDTH, size))))
        page, top = pdf.page, pdf.y
        self._write(name, LABEL_WIDTH - 2, size, bold=True)
        pdf.set_xy(MARGIN + LABEL_WIDTH, top)
        self._write(value, size=size)
        pdf.set_y(max(pdf.y, top + label_height if pdf.page == page else 0) + 0.7)

    def table(self, shares: Sequence[float], header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
        """The first column is bold. The header is repeated on each page."""
        pdf, size = self._pdf, 8.5
        widths = [share * pdf.epw / sum(shares) for share in shares]

        def height(cells: Sequence[str]) -> float:
            inner = zip(cells, widths, strict=True)
            bold = [cells is header or column == 0 for column in range(len(cells))]
            return 2 * PADDING + max(
                self._height(cell, width - 2 * PADDING, size, each)
                for (cell, width), each in zip(inner, bold, strict=True)
            )

        def draw(cells: Sequence[str]) -> None:
            top, bottom = pdf.y, pdf.y + height(cells)
            if cells is header:
                pdf.set_fill_color(*SHADE)
                pdf.rect(MARGIN, top, pdf.epw, bottom - top, "F")
            for column, cell in enumerate(cells):
                pdf.set_xy(MARGIN + sum(widths[:column]) + PADDING, top + PADDING)
                self._write(cell, widths[column] - 2 * PADDING, size, bold=cells is header or column == 0)
            pdf.set_y(bottom)
            self._rule()

        headed_page = 0
        for cells in rows:
            if (room := height(header) + height(cells)) > 0.75 * pdf.eph:
                # A row that no page could hold is written out cell by cell, as text that can break.
                pdf.ln(PADDING)
                for name, cell in zip(header, cells, strict=True):
                    self.fact(name, cell, size)
                headed_page = 0
                continue
            self.need(room)
            if pdf.page != headed_page:
                draw(header)
                headed_page = pdf.page
            draw(cells)
        pdf.ln(2)

    def pictures(
        self, pictures: Sequence[Pixels], height: float, captions: Sequence[str] = (), columns: int = 0
    ) -> None:
        """Side by side in equal columns, each at most that high, with its caption below."""
        pdf, gap = self._pdf, 4
        column = (pdf.epw + gap) / max(columns, len(pictures)) - gap
        scales = [min(column / each.shape[1], height / each.shape[0]) for each in pictures]
        tallest = max(scale * each.shape[0] for scale, each in zip(scales, pictures, strict=True))
        below = max((self._height(caption, column, SMALL_SIZE) for caption in captions), default=0)
        self.need(tallest + below + 3)
        top = pdf.y + 1
        for place, (pixels, scale) in enumerate(zip(pictures, scales, strict=True)):
            pdf.image(io.BytesIO(encoded(pixels)), MARGIN + place * (column + gap), top, scale * pixels.shape[1])
        for place, caption in enumerate(captions):
            pdf.set_xy(MARGIN + place * (column + gap), top + tallest + 1)
            self._write(caption, column, SMALL_SIZE, quiet=True)
        pdf.set_y(top + tallest + below + 3)

    def signatures(self, roles: Sequence[str]) -> None:
        """For each, a line for the name, one for the signature and one for the date."""
        pdf = self._pdf
        blanks = {Message("report-name"): 52, Message("report-signature"): 48, Message("report-date"): 26}
        for role in roles:
            self.need(19)
            line, left = pdf.y + 12, float(MARGIN + LABEL_WIDTH)
            pdf.set_y(line - 4)
            self._write(role, LABEL_WIDTH - 2, bold=True)
            for caption, width in blanks.items():
                pdf.set_draw_color(*INK)
                pdf.line(left, line, left + width, line)
                pdf.set_xy(left, line + 0.8)
                self._write(caption, width, SMALL_SIZE, quiet=True)
                left += width + 6

    def finished(self) -> bytes:
        """The file. The feet are written last, once the number of pages is known."""
        pdf = self._pdf
        if self._unprintable:
            self.note(Message("report-unprintable"))
        now = self.time(datetime.now(UTC).isoformat())
        printed = Message("report-printed", author=self._printing.by, time=now, version=inkmatch.__version__)
        pdf.set_auto_page_break(False)
        for page in range(1, pdf.pages_count + 1):
            pdf.page = page
            pdf.current_font_is_set_on_page = False
            pdf.set_draw_color(*INK)  # A colour is written only when it changes, and this page has its own.
            pdf.set_y(-18)
            self._rule()
            pdf.set_y(-17)
            self._write(printed, pdf.epw - 32, SMALL_SIZE, quiet=True)
            pdf.set_xy(-MARGIN - 30, -17)
            number = Message("report-page", page=pdf.page, pages=pdf.pages_count)
            pdf.cell(30, SMALL_SIZE / 2, self.words(number), align="R")
        return bytes(pdf.output())
