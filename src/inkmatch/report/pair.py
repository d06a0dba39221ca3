"""The report on one pair of subjects, for a reader outside the laboratory. It names no other subject."""

from collections import defaultdict
from contextlib import suppress
from datetime import tzinfo
from pathlib import PureWindowsPath

from inkmatch.errors import NotFoundError
from inkmatch.gallery.deciding import Pair
from inkmatch.gallery.gallery import Gallery
from inkmatch.ink.rendering import fitted
from inkmatch.intake.columns import PARTICULARS
from inkmatch.intake.entry import MAX_NAME, limited
from inkmatch.messages import Language, Message
from inkmatch.records import Box, Pixels, Subject, Tattoo
from inkmatch.report import comparison, passages
from inkmatch.report.comparison import Pairing
from inkmatch.report.document import SMALL_SIZE, Document, Printing
from inkmatch.report.other_subjects import OtherSubjects
from inkmatch.report.passages import Shown

IN_A_ROW = 3


def _clean(shown: Shown) -> Pixels:
    picture, box = shown
    return fitted(picture, box.grown(0.15).within(picture.frame), 900)


class _PairReport:
    def __init__(self, gallery: Gallery, pair: Pair, case: str | None, printing: Printing) -> None:
        self._gallery, self._pair, self._paired = gallery, pair, comparison.pairings(pair)
        self._rows = comparison.rows(pair, self._paired)
        self._sides = {"A": pair.probe, "B": pair.subject}
        own = [name for subject in self._sides.values() for name in (subject.name, *subject.merged)]
        self._censor = OtherSubjects(gallery, own, Message("report-another-subject").worded(printing.language)).hidden
        self._case = case or self._censor("; ".join(pair.cases)) or Message("report-no-case")
        title = Message("report-pair-title", a=pair.probe.name, b=pair.subject.name)
        self._document = Document(title, self._case, printing)
        self._files: dict[str, str] = {}
        """By hash, the side and name of each file that is pictured."""

    def _fact(self, name: str, *lines: str) -> None:
        self._document.fact(Message(f"report-{name}"), self._document.lines(*lines))

    def _opening(self) -> None:
        document, pair = self._document, self._pair
        document.title(Message("report-pair-heading"))
        self._fact("case", self._case)
        for side, subject in self._sides.items():
            about = Message("report-record-is", name=subject.name, collection=subject.collection, status=subject.status)
            merged = Message("report-merged", names=", ".join(subject.merged)) if subject.merged else ""
            document.fact(Message("report-record", side=side), document.lines(about, merged))
        document.heading(Message("report-summary"))
        if found := pair.candidate:
            lapsed = Message("report-lapsed") if pair.state == "lapsed" else ""
            self._fact("comparison", Message(f"report-means-{pair.strength}"), *found.get("held", ()), lapsed)
        else:
            self._fact("comparison", Message("report-no-lead"))
        differing = [row.what for row in self._rows if row.finding in ("differs", "partly")]
        self._fact("discrepancies", document.words(*differing, between=", ") or Message("report-no-discrepancies"))
        verdicts = [
            f"{each.examiner}: {document.words(Message(f'report-verdict-{each.verdict}'))}" for each in pair.opinions
        ]
        self._fact("opinions", "; ".join(verdicts) or self._no_opinions())
        made = pair.decision
        self._fact(
            "decision", passages.decision(document, made, self._censor) if made else Message("report-no-decision")
        )
        if made and made.state == "set-aside" and pair.state == "open":
            self._fact("status", Message("report-returned"))

    def _no_opinions(self) -> str:
        withheld = self._pair.withheld
        return Message("report-withheld", count=withheld) if withheld else Message("report-no-opinions")

    def _header(self, *more: str) -> list[str]:
        return ["", *(f"{side}: {subject.name}" for side, subject in self._sides.items()), *more]

    def _table(self) -> None:
        document = self._document
        document.heading(Message("report-table"), 45)
        rows = [
            [
                row.what,
                document.lines(*row.a) or "—",
                document.lines(*row.b) or "—",
                document.sentences(Message(f"report-finding-{row.finding}"), *row.details),
            ]
            for row in self._rows
        ]
        document.table([2, 4.3, 4.3, 5.4], self._header(Message("report-finding")), rows)
        document.note(Message("report-table-note"))

    def _cite(self, side: str, name: str, sha256: str) -> None:
        self._files[sha256] = f"{side}: {self._censor(PureWindowsPath(name).name)}"  # It knows both kinds of slash.

    def _shown(self, side: str, tattoo: Tattoo | None, box: Box | None = None) -> Shown | None:
        if not (tattoo and tattoo.photo and tattoo.box):
            return None
        self._cite(side, tattoo.photo.name, tattoo.photo.sha256)
        return self._gallery.photo(tattoo.id)[1].picture(tattoo.photo.page), Box(*(box or tattoo.box))

    def _probe(self, pairing: Pairing) -> Shown | None:
        """A's side of a pairing: its tattoo on record, or the photo that a saved search for A was given."""
        found, search = pairing.found, self._pair.search
        if pairing.a or not (search and found.get("probe_box")):
            return self._shown("A", pairing.a, found.get("probe_box"))
        with suppress(NotFoundError, IndexError):  # It has been erased.
            file = self._gallery.saved_search(search).probes[found["probe"]]["photos"][found["probe_photo"]]
            picture = self._gallery.probe_file(search, file["sha256"]).picture(found["probe_page"])
            self._cite("A", file["name"], file["sha256"])
            return picture, Box(*found["probe_box"])
        return None

    def _pictures(self) -> None:
        document, heading = self._document, Message("report-pictures")
        others: list[tuple[str, Pixels]] = []
        for number, pairing in enumerate(self._paired, 1):
            a, b = self._probe(pairing), self._shown("B", pairing.b, pairing.found.get("box"))
            captions = [Message("report-tattoo-of", number=number, side=side) for side in self._sides]
            if not (a and b):
                others += [(caption, _clean(shown)) for caption, shown in zip(captions, (a, b), strict=True) if shown]
                continue
            document.heading(
                Message("report-pictures-of", number=number), 200 if pairing.found.get("alignment") else 105
            )
            document.pictures([_clean(a), _clean(b)], 90, captions)
            if pairing.found.get("alignment"):
                passages.match(document, (a, b), pairing.found, list(self._sides), 80)
            heading = Message("report-other-pictures")
        alone = [
            (side, each) for side, subject in self._sides.items() for each in comparison.unpaired(subject, self._paired)
        ]
        for number, (side, tattoo) in enumerate(alone, len(self._paired) + 1):
            if shown := self._shown(side, tattoo):
                others.append((Message("report-tattoo-of", number=number, side=side), _clean(shown)))
        if others:
            document.heading(heading, 75)
        for start in range(0, len(others), IN_A_ROW):
            names, pictures = zip(*others[start : start + IN_A_ROW], strict=True)
            document.pictures(pictures, 55, names, columns=IN_A_ROW)

    def _review(self) -> None:
        document, pair = self._document, self._pair
        if not (pair.opinions or pair.decisions):  # The summary has said so.
            return
        document.heading(Message("report-review"), 30)
        for given in pair.opinions:
            self._fact("opinion", passages.opinion(document, given, self._censor))
        if pair.opinions:
            document.note(Message("report-verdicts-note"))
        else:
            self._fact("opinions", self._no_opinions())
        for made in pair.decisions:
            self._fact(
                "decision" if made == pair.decision else "earlier-decision",
                passages.decision(document, made, self._censor),
            )
        if not pair.decisions:
            self._fact("decision", Message("report-no-decision"))

    def _entries(self, subject: Subject) -> dict[str, str]:
        values: dict[str, dict[str, None]] = defaultdict(dict)
        for fields in (subject.fields, *subject.tattoo_fields.values()):
            for name in fields.keys() - set(PARTICULARS):
                values[name][fields[name]] = None
        entries = {name: self._censor("; ".join(values[name])) for name in sorted(values)}
        return {Message("report-as-written"): "\n".join(subject.cells), **entries} if subject.cells else entries

    def _sources(self) -> None:
        document = self._document
        a, b = (self._entries(subject) for subject in self._sides.values())
        if a or b:
            document.heading(Message("report-other-entries"), 35)
            document.table(
                [3, 6.5, 6.5], self._header(), [[name, a.get(name, "—"), b.get(name, "—")] for name in a | b]
            )
        document.heading(Message("report-sources"), 30)
        if found := self._pair.candidate:
            self._fact("points", passages.points(document, found))
        references = (f"{side}: {subject.reference}" for side, subject in self._sides.items())
        self._fact("references", "; ".join(references))
        for sha256, name in self._files.items():
            document.fact(Message("report-photo"), f"{name}\nSHA-256 {sha256}", SMALL_SIZE)

    def written(self) -> bytes:
        self._opening()
        self._table()
        self._pictures()
        self._review()
        self._sources()
        passages.limits(self._document, Message("report-limit-records"), room=165)  # With the signatures.
        self._document.heading(Message("report-signatures"), 72)
        self._document.signatures([Message(f"report-signer-{name}") for name in ("first", "second", "head")])
        return self._document.finished()


def report(
    gallery: Gallery, a: str, b: str, language: Language = "en", zone: tzinfo | None = None, case: str | None = None
) -> bytes:
    """Times are given in `zone`, or else in this machine's. `case` replaces the cases in which the pair came up."""
    case = limited("case", case or "", MAX_NAME)
    pair = gallery.lead(a, b, export=True)
    return _PairReport(gallery, pair, case, Printing(gallery.caller.name, language, zone)).written()
