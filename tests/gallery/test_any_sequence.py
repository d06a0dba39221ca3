"""Enrolling, re-sending, correcting, renaming, merging, deciding and erasing in any order, against a simple model."""

import itertools
from dataclasses import dataclass, field, replace

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)
from support import all_bytes, table

from inkmatch import Gallery

ANY = st.integers(0, 99)


@dataclass
class Record:
    listed_as: str
    name: str
    sent: str
    corrected: str | None = None
    merged_into: "Record | None" = field(default=None, repr=False)
    secrets: set = field(default_factory=set)
    """Every id and text that it has had."""

    @property
    def subject(self):
        return self.merged_into.subject if self.merged_into else self


class Upkeep(RuleBasedStateMachine):
    def __init__(self, location, tmp_path):
        super().__init__()
        self.location, self.register = location, tmp_path / "register.csv"
        self.gallery = Gallery.open(location, create=True)
        self.records, self.erased, self.decided = [], [], {}
        self.numbers = itertools.count(100)

    def teardown(self):
        assert self.gallery.verify() == []
        self.gallery.close()

    def fresh(self, kind, *owners):
        text = f"{kind}{next(self.numbers)}q"
        for owner in owners:
            owner.secrets.add(text)
        return text

    def subjects(self):
        return [each for each in self.records if not each.merged_into]

    def members(self, subject):
        return [each for each in self.records if each.subject is subject]

    def two(self, one, other):
        subjects = self.subjects()
        first = subjects.pop(one % len(subjects))
        return first, subjects[other % len(subjects)]

    def send(self, records):
        rows = [{"subject": each.listed_as, "lettering": each.sent} for each in records + self.erased]
        report = self.gallery.enroll(table(self.register, *rows))
        clashing = {each.name for each in records if each.corrected}
        assert report.refused == [] and {each.subject for each in report.disagreements} == clashing

    @initialize()
    def begin(self):
        for _ in range(4):
            self.enrol()

    @rule()
    def enrol(self):
        name, text = self.fresh("ID-"), self.fresh("word")
        self.records.append(Record(name, name, text, secrets={name, text}))
        self.send(self.records[-1:])

    @precondition(lambda self: self.records)
    @rule(which=ANY)
    def send_again(self, which):
        record = self.records[which % len(self.records)]
        record.sent = self.fresh("word", record)
        self.send(self.records)

    @precondition(lambda self: self.records)
    @rule(which=ANY)
    def correct(self, which):
        record = self.records[which % len(self.records)]
        tattoos = self.gallery.subject(record.name).tattoos
        (tattoo,) = (each for each in tattoos if each.notes.lettering == (record.corrected or record.sent))
        record.corrected = self.fresh("word", record)
        self.gallery.correct(tattoo.id, lettering=record.corrected)

    @precondition(lambda self: self.records)
    @rule(which=ANY)
    def rename(self, which):
        record = self.subjects()[which % len(self.subjects())]
        self.gallery.rename(record.name, name := self.fresh("ID-", record))
        record.name = name

    def state(self, first, second):
        pairs = itertools.product(self.members(first), self.members(second))
        states = {self.decided.get(frozenset((a.listed_as, b.listed_as))) for a, b in pairs}
        return next((state for state in ("excluded", "identified", "set-aside") if state in states), None)

    @precondition(lambda self: len(self.subjects()) > 1)
    @rule(one=ANY, other=ANY)
    def merge(self, one, other):
        keep, merged = self.two(one, other)
        if self.state(keep, merged) != "excluded":
            self.gallery.merge(keep.name, merged.name)
            merged.merged_into = keep

    @precondition(lambda self: len(self.subjects()) < len(self.records))
    @rule(which=ANY)
    def unmerge(self, which):
        merged = [each for each in self.records if each.merged_into]
        record = merged[which % len(merged)]
        self.gallery.unmerge(record.name)
        record.merged_into = None

    @precondition(lambda self: len(self.subjects()) > 1)
    @rule(one=ANY, other=ANY, state=st.sampled_from(["set-aside", "excluded", "identified"]))
    def decide(self, one, other, state):
        first, second = self.two(one, other)
        self.gallery.decide(first.name, second.name, state, f"as {first.name} shows")
        for a, b in itertools.product(self.members(first), self.members(second)):
            pair = frozenset((a.listed_as, b.listed_as))
            if pair in self.decided or (a, b) == (first, second):
                self.decided[pair] = state

    def others(self, subject):
        """Each other subject and its history, without the id of one that was once merged with it."""
        return [
            (
                self.gallery.subject(each.name),
                [replace(c, new="") if "merge" in c.kind else c for c in self.gallery.history(each.name)],
            )
            for each in self.subjects()
            if each is not subject
        ]

    @precondition(lambda self: self.records)
    @rule(which=ANY)
    def erase(self, which):
        subject = self.subjects()[which % len(self.subjects())]
        gone, others = self.members(subject), self.others(subject)
        secrets = {text.encode() for each in gone for text in each.secrets}
        assert all(text in all_bytes(self.location) for text in secrets)
        self.gallery.erase(subject.name)
        left = all_bytes(self.location)
        assert [text for text in secrets if text in left] == [] and self.others(subject) == others
        self.records, self.erased = [each for each in self.records if each not in gone], self.erased + gone

    @invariant()
    def agrees(self):
        held = {each.name: sorted(t.notes.lettering for t in each.tattoos) for each in self.gallery.subjects()}
        assert held == {
            each.name: sorted(m.corrected or m.sent for m in self.members(each)) for each in self.subjects()
        }
        leads = {frozenset((each.probe, each.subject)): each.state for each in self.gallery.leads(all=True)}
        pairs = itertools.combinations(self.subjects(), 2)
        assert leads == {frozenset((a.name, b.name)): state for a, b in pairs if (state := self.state(a, b))}


@pytest.mark.both_stores
def test_any_sequence_agrees_with_a_simple_model(place, tmp_path):
    galleries = (place(f"gallery-{number}") for number in itertools.count())
    run_state_machine_as_test(
        lambda: Upkeep(next(galleries), tmp_path), settings=settings(max_examples=8, stateful_step_count=30)
    )
