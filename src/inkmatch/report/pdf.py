"""The case report of one saved search."""

import io
import json
import logging
from contextlib import suppress
from typing import Any

from fpdf import FPDF

import inkmatch
from inkmatch.errors import NotFoundError
from inkmatch.gallery.cases import SavedSearch
from inkmatch.gallery.gallery import Gallery
from inkmatch.ink import rendering
from inkmatch.intake.photo import PhotoFile
from inkmatch.records import Box, Pixels
from inkmatch.report import fonts, pictures, sheets
from inkmatch.search import strength
from inkmatch.store.database import now

PICTURED = 5
"""The candidates that get a picture, besides any that an examiner has reviewed."""
LIMITS = (
    *sheets.CAUTIONS,
    f"Thresholds are set so that about {strength.STRONG_RATE:.1%} of searches without a mate show a strong "
    f"candidate, and {strength.POSSIBLE_RATE:.0%} a possible one. They were fitted on a small public data set "
    "unless this laboratory has calibrated its own gallery, and may not hold for decomposed, burnt or aged skin.",
    "Only agreement in local detail between two photos can make a candidate strong.",
    "The search covered the records that the gallery held at that time, and that passed its filters.",
)


class _Document(FPDF):
    def __init__(self, saved: SavedSearch) -> None:
        super().__init__()
        self._running = f"Search {saved.id}. Leads for review, never identifications."
        extra, self.unprintable = fonts.fallbacks(json.dumps(saved.to_dict(), ensure_ascii=False))
        self.add_font("text", "", fonts.REGULAR)
        self.add_font("text", "B", fonts.BOLD)
        for number, path in enumerate(extra):
            self.add_font(f"extra{number}", "", path)
        self.set_fallback_fonts([f"extra{number}" for number in range(len(extra))], exact_match=False)
        self.set_text_shaping(True)
        self.set_margins(18, 18)
        self.add_page()

    def footer(self) -> None:
        self.set_y(-13)
        self.set_font("text", size=7.5)
        self.cell(text=f"{self._running}   Page {self.page_no()}")

    def say(self, text: str, size: float = 9, bold: bool = False, after: float = 1) -> None:
        shown = "".join(f"[U+{ord(c):04X}]" if c in self.unprintable else c for c in text)
        self.set_font("text", "B" if bold else "", size)
        self.multi_cell(0, size * 0.5, shown or " ", align="L", new_x="LMARGIN", new_y="NEXT")
        self.ln(after)

    def heading(self, text: str, room: float = 25) -> None:
        if self.will_page_break(room):
            self.add_page()
        self.ln(3)
        self.say(text, 11.5, bold=True, after=1.5)

    def fact(self, name: str, value: object) -> None:
        self.set_font("text", "B", 8.5)
        self.cell(34, 4.25, name)
        self.say(str(value), 8.5, after=0.6)

    def picture(self, pixels: Pixels, height: float) -> None:
        width = min(self.epw, height * pixels.shape[1] / pixels.shape[0])
        self.image(io.BytesIO(rendering.encoded(pixels)), w=width)
        self.ln(2)


def _probes(document: _Document, gallery: Gallery, saved: SavedSearch) -> dict[tuple[int, int], PhotoFile]:
    photos = {}
    for number, probe in enumerate(saved.probes):
        document.heading("Probe" if len(saved.probes) == 1 else f"Probe, tattoo {number + 1}", 70)
        for name in (name for name in ("text", "lettering", "location") if probe[name]):
            document.fact(name.capitalize(), probe[name])
        files = [("Photo", file) for file in probe["photos"]] + [
            ("Sketch", probe["sketch"]),
            ("Face sketch", probe["face_sketch"]),
        ]
        for place, (kind, file) in enumerate(each for each in files if each[1]):
            document.fact(kind, f"{file['name']}\nSHA-256 {file['sha256']}")
            try:
                photos[number, place] = gallery.probe_file(saved.id, file["sha256"])
            except NotFoundError:
                document.say("This file has been erased.")
                continue
            picture = photos[number, place].picture()
            document.picture(rendering.fitted(picture, picture.frame, 700), 50)
    for tattoo in saved.summary["probe_tattoos"]:
        reasons = ", ".join(tattoo["quality"]["reasons"]) or "adequate"
        document.fact(
            "Searched box",
            f"{Box(*tattoo['box'])} ({tattoo['box_source']}); quality {tattoo['quality']['score']:.2f}, {reasons}",
        )
    return photos


def _candidate(
    document: _Document, gallery: Gallery, saved: SavedSearch, found: dict[str, Any], probe: PhotoFile | None
) -> None:
    rank, shown = found["rank"], None
    if found.get("erased"):
        document.heading(f"{rank}. erased", 12)
        return
    if found["photo"] and (rank <= PICTURED or rank in saved.opinions):
        with suppress(NotFoundError):  # The box has been removed since.
            candidate = gallery.photo(found["tattoo"])[1].picture(found["page"]), Box(*found["box"])
            if probe:
                shown = pictures.match(
                    (probe.picture(found["probe_page"]), Box(*found["probe_box"])),
                    candidate,
                    found["matches"],
                    found["alignment"],
                )
            else:
                shown = rendering.fitted(*candidate, 600)
    document.heading(
        f"{rank}. {found['subject']}: {found['strength']}, {found['score']:.1f} points",
        30 if shown is None else 92,
    )
    document.fact("Collection", found["collection"])
    if found["photo"]:
        document.fact("Photo", f"{found['photo']}, box {Box(*found['box'])}\nSHA-256 {found['sha256']}")
    document.fact("Evidence", sheets.explained(found["evidence"]))
    for opinion in saved.opinions.get(rank, ()):
        document.fact("Opinion", f"{opinion.verdict}, by {opinion.examiner} at {opinion.time}\n{opinion.note}".strip())
    if rank in saved.withheld:
        document.fact("Opinion", "One is withheld until a second examiner has given theirs.")
    if shown is not None:
        document.picture(shown, 62)


def report(gallery: Gallery, search: int) -> bytes:
    """It is made anew each time, and never stored, so an erasure leaves no copy in the gallery."""
    logging.getLogger("fontTools").setLevel(logging.ERROR)
    saved = gallery.saved_search(search, export=True)
    document, summary = _Document(saved), saved.summary
    document.say("Tattoo search report", 17, bold=True, after=3)
    document.fact("Case", saved.case)
    document.fact("Searched", f"{saved.time} by {saved.actor}")
    document.fact("Printed", f"{now()}, inkmatch {inkmatch.__version__}")
    document.fact("Gallery", f"{summary['tattoos_searched']:,} tattoos searched")
    wanted = summary["filter"]
    if filters := [
        *filter(None, [wanted["collection"]]),
        *(f"{name} = {value}" for name, value in wanted["where"]),
    ]:
        document.fact("Filters", "; ".join(filters))
    document.fact("Method", summary["method"])
    document.fact("Models", "\n".join(f"{name}: {origin}" for name, origin in summary["models"].items()))
    document.fact(
        "Thresholds",
        ", ".join(f"{name} from {points} points" for name, points in summary["thresholds"].items()),
    )
    document.fact("Result", "\n".join(summary["notes"]))
    photos = _probes(document, gallery, saved)
    for found in saved.candidates:
        _candidate(document, gallery, saved, found, photos.get((found.get("probe", 0), found.get("probe_photo", 0))))
    document.heading("Limits", 50)
    for limit in LIMITS:
        document.say(limit)
    if document.unprintable:
        document.say("Characters shown as [U+...] have no font on this machine; installing Noto fonts prints them.")
    return bytes(document.output())
