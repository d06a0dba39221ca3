"""The three papers' methods as published: no centring, mirrored views, lettering or shortlist."""

import hashlib
import io
import json
import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import cv2
import numpy as np

from inkmatch.errors import GalleryError, UsageError
from inkmatch.ink import describe
from inkmatch.intake.probes import Evidence
from inkmatch.records import Array, Tattoo, unit
from inkmatch.research.models import captioners
from inkmatch.research.models.omniglue import OmniGlue
from inkmatch.research.models.sentences import Sentences
from inkmatch.research.models.translator import Translator
from inkmatch.research.papers import features as paper_features
from inkmatch.research.papers import probe_features
from inkmatch.research.papers.location import as_published
from inkmatch.research.papers.methods import METHODS, Method
from inkmatch.search import extractors, fusion, guesses, location, photo, results, sketch
from inkmatch.search.candidates import Ranked, candidate
from inkmatch.search.channel import Channel, Finding
from inkmatch.search.corpus import Corpus
from inkmatch.search.extractors import Extractor, Source, unpacked
from inkmatch.search.results import SearchResult
from inkmatch.search.sample import Sample
from inkmatch.store import features
from inkmatch.store.store import Store
from inkmatch.text import sentences, words

Scores = dict[int, float]
_SPANISH = frozenset("un una el la los las de con y en era tenia que como del unos unas".split())
_ENGLISH = frozenset("a an the of with and on in it was had that like".split())


def captioner(store: Store, method: Method) -> captioners.Captioner:
    if method.captioner:
        return captioners.named(method.captioner)
    served = store.db.setting("captioner")
    return captioners.served(**served) if served else captioners.local()


def _visual(method: Method) -> Extractor:
    return paper_features.visual(method.visual, method.name in ("pencil", "marker"))


def _local(method: Method) -> Extractor:
    return paper_features.omniglue() if method.matcher == "omniglue" else extractors.core()


def passes(store: Store, method: Method) -> list[Extractor]:
    """What a method needs computed for the gallery, in order."""
    needed = []
    if "visual" in METHODS[method.name] and not _is_stored(method):
        needed.append(_visual(method))
    if "matcher" in METHODS[method.name]:
        needed.append(_local(method))
    if "prompt" in METHODS[method.name]:
        captions = paper_features.captioned(captioner(store, method), method.prompt)
        needed += [captions, paper_features.caption_vectors(captions, method.encoder)]
    return needed


def _is_stored(method: Method) -> bool:
    """Whether the method's vector is the SigLIP one that enrolment keeps."""
    return method.visual == "siglip" and method.name not in ("pencil", "marker")


def _sift(data: bytes) -> Array | None:
    grey = cv2.createCLAHE(2.0, (8, 8)).apply(describe.Detail.from_bytes(data).grey)
    return cv2.SIFT.create().detectAndCompute(grey, None)[1]


class _Run:
    """One probe against every tattoo."""

    def __init__(self, corpus: Corpus, evidence: Evidence, method: Method, cache: Path | None) -> None:
        self.corpus, self.evidence, self.method, self._cache = corpus, evidence, method, cache
        self.models: dict[str, str] = {}
        self.source: Source | None = None
        if evidence.photos:
            file = evidence.photos[0]
            picture = file.picture()
            box, how = photo.boxes(picture, [file.box_in(picture, box) for box in evidence.boxes[0]], evidence.cropped)[
                0
            ]
            self.source = Source(file, None, box, how == "detected")
        elif evidence.sketch:
            self.source = Source(evidence.sketch)
        elif evidence.face_sketch:
            self.source = Source(evidence.face_sketch, None, sketch.face_box(evidence.face_sketch), face=True)

    def _own(self, extractor: Extractor, kind: str) -> bytes:
        if not (source := self.source) or not source.file:
            raise UsageError(f"the method {self.method.name} needs a photo or a sketch")
        return probe_features.of(self.corpus, extractor, source, self._cache)[extractor.kinds.index(kind)]

    def _stored(self, extractor: Extractor, kind: str) -> Iterator[tuple[int, bytes]]:
        if missing := self.corpus.lacking(extractor):
            remedy = f"inkmatch prepare {self.corpus.store.db.name} --method {self.method}"
            raise GalleryError(f"{missing} tattoos have no {kind} feature yet; run `{remedy}`")
        self.models[kind] = extractor.made_by
        faces = bool(self.source and self.source.face)
        for page in features.pages(self.corpus.store.db, self.corpus.origin(extractor, kind)):
            data = {row.tattoo_id: row.data for row in page}
            ids = np.array(list(data))
            for record in self.corpus.records(ids[self.corpus.selection.holds(ids)].tolist()):
                if record.photo and record.photo.face == faces:
                    yield record.id, data[record.id]

    def _each(self, extractor: Extractor, kind: str, score: Callable[[bytes], float]) -> Scores:
        return {tattoo: float(score(data)) for tattoo, data in self._stored(extractor, kind)}

    def visual(self) -> Scores:
        extractor = _visual(self.method)
        kind = extractor.kinds[-1 if self.method.name == "marker" else 0]
        ours = unpacked(self._own(extractor, kind))
        if _is_stored(self.method):
            if self.source and self.source.face:
                raise UsageError("for a face sketch choose another visual, such as visual=dinov2")
            extractor, kind = extractors.core(), "vector"
        return self._each(extractor, kind, lambda data: float(unpacked(data)[: len(ours)] @ ours))

    def local(self) -> Scores:
        extractor = _local(self.method)
        if self.method.matcher == "omniglue":
            own = dict(np.load(io.BytesIO(self._own(extractor, "omniglue"))))
            match = OmniGlue.load().confidences
            return self._each(extractor, "omniglue", lambda data: match(own, dict(np.load(io.BytesIO(data)))).sum())
        ours = Sample(describe.Detail.from_bytes(own_detail := self._own(extractor, "detail")))

        def support(data: bytes) -> float:
            theirs = Sample(describe.Detail.from_bytes(data))
            [guess] = guesses.from_keypoints(ours, [theirs], mirror=False)
            return guess.support if guess else 0

        self.models["detail"] = extractor.made_by
        key = "local", self.corpus.wanted, hashlib.sha256(own_detail).digest()
        return self.corpus.recalled(key, lambda: self._each(extractor, "detail", support))

    def combined(self) -> Scores:
        local, threshold = self.local(), self.method.threshold
        if self.method.name == "adaptive" and self.source:
            # The paper suggests scaling by how much is visible, and hides the rest in black.
            threshold *= float((self.source.pixels.max(axis=2) > 8).mean())
        return local if max(local.values(), default=0) >= threshold else self.visual()

    def caption(self) -> Scores:
        captions, vectors = passes(self.corpus.store, replace(self.method, name="caption"))
        stored = list(self._stored(vectors, vectors.kinds[0]))
        text = self.evidence.notes.description or json.loads(self._own(captions, captions.kinds[0]))["text"]
        spanish = sum((word in _SPANISH) - (word in _ENGLISH) for word in words(text)) > 0
        if spanish and self.method.encoder == "mpnet":
            text = Translator.load().english(sentences(text))
        ours = Sentences.load(self.method.encoder).vector(text)
        return {tattoo: float(unit(unpacked(data)) @ ours) for tattoo, data in stored}

    def product(self) -> Scores:
        by_words = self.caption()
        if not self.source:
            return by_words
        return {tattoo: max(0, score) * max(0, by_words[tattoo]) for tattoo, score in self.visual().items()}

    def sift(self) -> Scores:
        core, kept = extractors.core(), None
        if self.method.keep < 1:
            order = location.ordered(self.corpus, self._regions(), as_published)
            kept = set(order[: math.ceil(self.method.keep * len(order))].tolist())
        ours, scores = _sift(self._own(core, "detail")), {}
        for tattoo, data in self._stored(core, "detail"):
            if kept is None or tattoo in kept:
                theirs = self.corpus.recalled(("sift", tattoo), partial(_sift, data))
                pairs = [] if ours is None or theirs is None else cv2.BFMatcher().knnMatch(ours, theirs, 2)
                scores[tattoo] = float(sum(len(p) == 2 and p[0].distance < 0.75 * p[1].distance for p in pairs))
        return scores

    def _regions(self) -> int:
        if not self.evidence.notes.regions:
            raise UsageError(f"the method {self.method} needs a location")
        return self.evidence.notes.regions

    def channel(self) -> Channel:
        if self.method.name == "location":
            return location.LocationChannel(self._regions(), True, as_published)
        recipes = {
            "local": self.local,
            "combined": self.combined,
            "adaptive": self.combined,
            "sift": self.sift,
        }
        recipes |= {"caption": self.caption, "product": self.product}
        return _Scored(self.method.name, recipes.get(self.method.name, self.visual)())


class _Scored(Channel):
    def __init__(self, name: str, scores: Scores) -> None:
        self._name, self._scores = name, scores

    def shortlist(self, corpus: Corpus, subjects: int) -> list[int]:
        order = sorted(self._scores, key=lambda tattoo: -self._scores[tattoo])
        return corpus.of_first_subjects(lambda count: order[:count], subjects)

    def examine(self, corpus: Corpus, tattoos: Mapping[int, Tattoo]) -> dict[int, Finding]:
        return {each: Finding({self._name: self._scores[each]}) for each in tattoos if each in self._scores}


def search(corpus: Corpus, evidence: Evidence, method: Method, top: int, cache: Path | None) -> SearchResult:
    run = _Run(corpus, evidence, method, cache)
    leads = fusion.rank(corpus, [[run.channel()]], top, lambda *_: False)
    candidates = tuple(candidate(rank, Ranked(lead)) for rank, lead in enumerate(leads, 1))
    notes = (results.PAPER_METHOD, results.LEADS_ONLY)
    return SearchResult(candidates, notes, (), corpus.size, str(method), run.models, {})


@dataclass(frozen=True)
class Plugged:
    """A paper's method as the gallery calls it."""

    method: Method

    def passes(self, store: Store) -> list[Extractor]:
        return passes(store, self.method)

    def search(self, corpus: Corpus, evidence: Evidence, top: int, cache: Path | None) -> SearchResult:
        return search(corpus, evidence, self.method, top, cache)


def named(text: str) -> Plugged | None:
    method = Method.parse(text)
    return None if method.name == "default" else Plugged(method)
