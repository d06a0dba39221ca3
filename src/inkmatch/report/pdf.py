"""The report of one saved search."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import tzinfo
from typing import Any

from inkmatch.errors import NotFoundError
from inkmatch.gallery.cases import SavedSearch
from inkmatch.gallery.gallery import Gallery
from inkmatch.gallery.leads import Decision
from inkmatch.ink import quality_wording
from inkmatch.ink.rendering import fitted
from inkmatch.intake.photo import PhotoFile
from inkmatch.messages import Language, Message
from inkmatch.records import Box
from inkmatch.report import passages
from inkmatch.report.document import SMALL_SIZE, Document, Printing
from inkmatch.report.passages import Shown
from inkmatch.search import wording

PICTURED = 5
"""The candidates that get a picture, besides any that an examiner has reviewed."""


def why_not_strong(found: Mapping[str, Any], thresholds: Mapping[str, float]) -> list[str]:
    """Needed where the points pass a threshold that is for the photos' share of them."""
    reasons, photos = list(found.get("held", ())), found["evidence"]["parts"].get("photo")
    if reasons or found["strength"] == "strong" or found["score"] < thresholds.get("strong", float("inf")):
        return reasons
    if photos is None:
        return [Message("report-no-photos-compared")]
    if photos >= thresholds["strong"]:
        return [Message("report-too-little-detail")]
    return [Message("report-photos-too-few", points=f"{photos:.1f}", needed=f"{thresholds['strong']:.1f}")]


class _SearchReport:
    def __init__(self, gallery: Gallery, saved: SavedSearch, printing: Printing) -> None:
        self._gallery, self._saved = gallery, saved
        self._document = Document(Message("report-search-title", number=str(saved.id)), saved.case, printing)
        self._probe_photos: dict[tuple[int, int], PhotoFile] = {}

    def _fact(self, name: str, *lines: str) -> None:
        self._document.fact(Message(f"report-{name}"), self._document.lines(*lines))

    def _file(self, kind: str, file: Mapping[str, str], page: int | None = None) -> PhotoFile | None:
        self._document.need(62)
        self._fact(kind, file["name"])
        self._document.fact("SHA-256", file["sha256"], SMALL_SIZE)
        try:
            photo = self._gallery.probe_file(self._saved.id, file["sha256"])
        except NotFoundError:
            self._document.say(Message("report-file-erased"))
            return None
        picture = photo.picture(page)
        self._document.pictures([fitted(picture, picture.frame, 700)], 45)
        return photo

    def _probe(self, number: int, probe: Mapping[str, Any]) -> None:
        several = len(self._saved.probes) > 1
        heading = Message("report-probe-tattoo", number=number + 1) if several else Message("report-probe")
        self._document.heading(heading, 75 if probe["photos"] else 25)
        for name, key in (("description", "text"), ("lettering", "lettering"), ("place", "location")):
            self._fact(name, probe[key])
        for place, file in enumerate(probe["photos"]):
            searched = [t for t in self._saved.summary["probe_tattoos"] if (t["probe"], t["photo"]) == (number, place)]
            if photo := self._file("photo", file, searched[0].get("page") if searched else None):
                self._probe_photos[number, place] = photo
            for tattoo in searched:
                quality = quality_wording.reasons(tattoo["quality"]["reasons"])
                box = Message(
                    "report-searched-box", box=str(Box(*tattoo["box"])), source=tattoo["box_source"], quality=quality
                )
                self._fact("searched-part", box)
        for kind, file in (("sketch", probe["sketch"]), ("face-sketch", probe["face_sketch"])):
            if file:
                self._file(kind, file)

    def _marks(self, found: Mapping[str, Any]) -> str:
        closed = Message("report-closed") if found.get("status") == "closed" else ""
        decided = Message(f"report-state-{found['decision']['state']}") if found.get("decision") else ""
        verdicts = (Message(f"report-verdict-{each.verdict}") for each in self._saved.opinions.get(found["rank"], ()))
        return self._document.words(closed, decided, *verdicts, between="; ")

    def _overview(self) -> None:
        rows = [
            [str(found["rank"]), Message(f"report-candidate-{found['subject']}"), "", "", ""]
            if found.get("erased")
            else [
                str(found["rank"]),
                found["subject"],
                Message(f"report-strength-{found['strength']}"),
                f"{found['score']:.1f}",
                self._marks(found),
            ]
            for found in self._saved.candidates
        ]
        if rows:
            self._document.heading(Message("report-candidates"), 35)
            header = [Message(f"report-{name}") for name in ("rank", "subject", "strength", "points", "marks")]
            self._document.table([1, 5, 2, 1.5, 5], header, rows)

    def _enrolled(self, tattoo: int, box: Sequence[int]) -> Shown:
        record, file = self._gallery.photo(tattoo)
        return file.picture(record.photo.page if record.photo else None), Box(*box)

    def _probe_side(self, pairing: Mapping[str, Any]) -> Shown | None:
        if photo := self._probe_photos.get((pairing["probe"], pairing["probe_photo"])):
            return photo.picture(pairing["probe_page"]), Box(*pairing["probe_box"])
        if pairing.get("probe_tattoo") and pairing["probe_box"]:
            return self._enrolled(pairing["probe_tattoo"], pairing["probe_box"])
        return None

    def _picture(self, pairing: Mapping[str, Any]) -> None:
        if not pairing.get("box"):
            return
        with suppress(NotFoundError):  # The photo has been erased since.
            candidate = self._enrolled(pairing["tattoo"], pairing["box"])
            if probe := self._probe_side(pairing):
                titles = [Message("photo-probe"), Message("photo-candidate")]
                passages.match(self._document, (probe, candidate), pairing, titles, 55)
            else:
                self._document.pictures([fitted(*candidate, 600)], 45)

    def _words(self, found: Mapping[str, Any]) -> None:
        """A search that was saved in format 0001 did not keep them, so the record's present ones are given."""
        notes = found.get("notes")
        if notes is None:
            present = (
                vars(each.notes)
                for each in self._gallery.subject(found["subject"]).tattoos
                if each.id == found["tattoo"]
            )
            notes = next(present, {})
        for name, key in (("place", "location"), ("description", "description"), ("lettering", "lettering")):
            self._fact(name, notes.get(key, ""))

    def _evidence(self, evidence: Mapping[str, Any]) -> None:
        differences = wording.lines({name: evidence.get(name, ()) for name in ("differed", "conflicts")})
        self._fact("agrees", self._document.sentences(*passages.agreements(evidence)))
        self._fact("differs", self._document.sentences(*differences))

    def _candidate(self, found: Mapping[str, Any]) -> None:
        document, saved, rank = self._document, self._saved, found["rank"]
        pictured = rank <= PICTURED or rank in saved.opinions
        strength = document.words(Message(f"report-strength-{found['strength']}"))
        document.heading(f"{rank}. {found['subject']}: {strength}", 100 if pictured and found["box"] else 40)
        if pictured:
            self._picture(found)
        self._fact("collection", found["collection"])
        self._fact("status", Message("report-closed") if found.get("status") == "closed" else "")
        self._words(found)
        if found["photo"]:
            self._fact("photo", Message("report-photo-box", name=found["photo"], box=str(Box(*found["box"]))))
            document.fact("SHA-256", found["sha256"], SMALL_SIZE)
        self._fact("points", passages.points(document, found))
        self._fact("on-strength", *why_not_strong(found, saved.summary["thresholds"]))
        self._evidence(found["evidence"])
        for given in saved.opinions.get(rank, ()):
            self._fact("opinion", passages.opinion(document, given))
        if rank in saved.withheld:
            self._fact("opinion", Message("report-withheld", count=saved.withheld[rank]))
        if found.get("decision"):
            self._fact("decision", passages.decision(document, Decision(**found["decision"])))
        for other in found.get("further", ()):
            evidence = other.get("evidence", {})
            document.need(80 if pictured and other.get("box") else 0)
            self._fact("further", Message("report-probe-tattoo", number=other["probe"] + 1), evidence.get("words", ""))
            self._evidence(evidence)
            if pictured:
                self._picture(other)

    def _opening(self) -> None:
        document, saved, summary = self._document, self._saved, self._saved.summary
        wanted = summary["filter"]
        document.title(Message("report-search-heading"))
        self._fact("case", saved.case)
        self._fact("searched", Message("report-when-by", time=document.time(saved.time), author=saved.actor))
        self._fact("searched-for", saved.subject or "", "" if saved.probes else Message("report-own-record"))
        for name, value in summary.get("particulars", {}).items():
            self._fact(f"given-{name.replace('_', '-')}", value)
        self._fact("gallery", Message("report-tattoos-searched", count=summary["tattoos_searched"]))
        self._fact(
            "filters",
            Message("report-only-collection", name=wanted["collection"]) if wanted["collection"] else "",
            *(f"{name} = {value}" for name, value in wanted["where"]),
            *(Message("report-left-out", name=name) for name in wanted["without_subjects"]),
        )
        self._fact("result", *summary["notes"])

    def _method(self) -> None:
        summary = self._saved.summary
        self._document.heading(Message("report-method"), 40)
        self._fact("method", summary["method"] if summary["method"] != "default" else "")
        if summary["probe_tattoos"] and summary["thresholds"]:
            levels = {name: f"{summary['thresholds'][name]:.1f}" for name in ("strong", "possible")}
            self._fact("thresholds", Message("report-photo-thresholds", **levels))
        models = "\n".join(f"{name}: {origin}" for name, origin in summary["models"].items())
        self._document.fact(Message("report-models"), models, SMALL_SIZE)

    def written(self) -> bytes:
        self._opening()
        for number, probe in enumerate(self._saved.probes):
            self._probe(number, probe)
        self._overview()
        for found in self._saved.candidates:
            if not found.get("erased"):
                self._candidate(found)
        self._method()
        passages.limits(self._document, Message("report-limit-searched"))
        return self._document.finished()


def report(gallery: Gallery, search: int, language: Language = "en", zone: tzinfo | None = None) -> bytes:
    """It is made anew each time, and never stored, so an erasure leaves no copy in the gallery.

    Times are given in `zone`, or else in this machine's.
    """
    saved = gallery.saved_search(search, export=True)
    return _SearchReport(gallery, saved, Printing(gallery.caller.name, language, zone)).written()
