"""Routes for leads: the inbox, reviews, one pair with its opinions, decisions and report, and watches."""

from dataclasses import dataclass, replace
from typing import Annotated, Any, TypeVar

from fastapi import Query, Request, Response
from pydantic import BaseModel

from inkmatch.gallery import inbox
from inkmatch.gallery.crossmatching import Watch
from inkmatch.gallery.deciding import Pair
from inkmatch.gallery.inbox import CandidateReview, Counts, Lead
from inkmatch.gallery.leads import Decided, State
from inkmatch.records import Strength
from inkmatch.report import pair as pair_report
from inkmatch.web.access import Examiner, Limit, Number, Offset, OptionalNumber, Part, Viewer, attachment, gives
from inkmatch.web.candidates import KeptCandidate, explained
from inkmatch.web.reports import PDF, ReportLanguage, Zone
from inkmatch.web.search_routes import Review
from inkmatch.web.wording import routes

router = routes("leads")
Evidenced = TypeVar("Evidenced", Lead, Pair)


class NewDecision(BaseModel):
    state: Decided
    reason: str


@dataclass(frozen=True)
class ListedLead(Lead):
    candidate: KeptCandidate | None  # type: ignore[assignment]


@dataclass(frozen=True)
class OpenedLead(Pair):
    candidate: KeptCandidate | None  # type: ignore[assignment]


@dataclass(frozen=True)
class LeadPage:
    leads: list[ListedLead]
    total: int


def _explained(lead: Evidenced) -> Evidenced:
    return replace(lead, candidate=lead.candidate and explained(lead.candidate))


@router.get("/counts")
def counts(gallery: Viewer) -> Counts:
    """It names no one, and is not logged."""
    return gallery.counts()


@router.get("/leads", response_model=LeadPage)
def leads(
    gallery: Viewer,
    state: Annotated[list[State] | None, Query(description="By default, open.")] = None,
    strength: Strength | None = None,
    collection: Part = "",
    name: Part = "",
    subject: Part = "",
    review: inbox.Review | None = None,
    limit: Limit = 100,
    offset: Offset = 0,
) -> dict[str, Any]:
    """A page of leads with both records, the strongest first."""
    wanted: dict[str, Any] = {
        "states": state or ["open"],
        "strength": strength,
        "collection": collection,
        "name": name,
        "subject": subject,
        "review": review,
    }
    found = gallery.leads(limit=limit, offset=offset, records=True, **wanted)
    return {"leads": [_explained(each) for each in found], "total": gallery.count_leads(**wanted)}


@router.get("/inbox", response_model=list[ListedLead])
def open_leads(gallery: Viewer, limit: Limit = 100) -> list[Lead]:
    """The open leads, without their records."""
    return [_explained(each) for each in gallery.leads(limit=limit)]


@router.delete("/inbox/{lead}", status_code=204)
def set_aside(lead: Number, gallery: Examiner) -> None:
    gallery.set_aside(lead)


@router.get("/reviews")
def candidate_reviews(
    gallery: Viewer, review: inbox.Review = "awaiting", limit: Limit = 100, offset: Offset = 0
) -> list[CandidateReview]:
    """Candidates of saved searches that are no leads. `GET leads` takes `review` for those that are."""
    return gallery.candidate_reviews(review, limit, offset)


@router.get("/lead", response_model=OpenedLead)
def lead(a: str, b: str, gallery: Viewer, opinion: OptionalNumber = None) -> Pair:
    """Any two subjects side by side. With the id of an `opinion`, as they were when that was given."""
    return _explained(gallery.lead(a, b, opinion=opinion))


@router.post("/lead/opinions", status_code=201)
def review_lead(a: str, b: str, body: Review, gallery: Examiner) -> None:
    gallery.review_lead(a, b, body.verdict, body.note, body.aids)


@router.post("/lead/decisions", status_code=201)
def decide(a: str, b: str, body: NewDecision, gallery: Examiner) -> None:
    gallery.decide(a, b, body.state, body.reason)


@router.get("/lead/report", **gives(PDF))
def report(
    a: str, b: str, gallery: Examiner, language: ReportLanguage, zone: Zone, request: Request, case: Part = ""
) -> Response:
    with request.app.state.turnstile.turn():
        return attachment(pair_report.report(gallery, a, b, language, zone, case or None), PDF, "pair.pdf")


@router.get("/watches")
def watches(gallery: Viewer) -> list[Watch]:
    """`POST jobs/watch` starts one."""
    return gallery.watches()


@router.delete("/watches", status_code=204)
def stop_watch(probes: str, against: str, gallery: Examiner) -> None:
    gallery.watch(probes, against, stop=True)
