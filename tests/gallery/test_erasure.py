"""Erasure takes all that is the subject's, and nothing else."""

import re

import pytest
from support import all_bytes, table

pytestmark = pytest.mark.both_stores


@pytest.fixture
def people(gallery, tmp_path):
    rows = [
        {
            "subject": "UB-2024",
            "description": "a black rose on the arm",
            "mother": "Zenaida Uribe",
            "town": "Norte",
            "sex": "F",
        },
        {"subject": "UB-2024-B", "description": "an owl", "town": "Norte"},
        {"subject": "raven", "description": "a crow"},
    ]
    gallery.enroll(table(tmp_path / "m.csv", *rows))
    return gallery


@pytest.mark.parametrize("text", ["black rose", "a black rose on the arm", "a raven", "like UB-2024-B"])
def test_another_cases_search_keeps_its_words(people, text):
    number = people.search(text=text, case="UB-2024-B", where={"town": "norte"}, exclude=["raven"]).search
    people.erase(["UB-2024", "raven"])
    saved = people.saved_search(number)
    assert (saved.case, saved.probes[0]["text"]) == ("UB-2024-B", text)
    assert saved.summary["filter"]["where"] == [["town", "norte"]]


def test_its_id_and_its_own_values_go_however_they_were_typed(people, folder):
    people.search(text="a flower", where={"Mother": "ZENAIDA uribe"}, case="C-1")
    people.search(text="the rose of Quirino", case="about ub-2024")
    people.search(subject="UB-2024", case="C-2")
    people.decide("UB-2024-B", "raven", "excluded", "it is ub-2024, as the sister says")
    job = people.jobs.start("enrolment")
    lines = [{"source": "row 2", "cause": "no file", "subject": "UB-2024"}, {"source": "row 3", "cause": "no box"}]
    job.keep_workbook(b"PK UB-2024", ["UB-2024"])
    job.update("done", {"refused": lines})
    people.rename("UB-2024", "UB-3000")
    people.erase("UB-3000")
    left = all_bytes(folder).lower().replace(b"ub-2024-b", b"")
    assert [text for text in (b"zenaida", b"quirino", b"ub-2024", b"ub-3000", b"black rose") if text in left] == []
    assert people.lead("UB-2024-B", "raven").decision.reason == "it is erased, as the sister says"
    kept = people.jobs.one(job.id)
    assert (kept.lines, kept.workbook, kept.withdrawn) == ({"refused": lines[1:]}, False, True)


def test_probe_text_without_a_case_can_be_erased(gallery, folder):
    gallery.search(lettering="Eufrosina")
    (entry,) = gallery.audit(action="search")
    assert entry.probe_text == "Eufrosina"
    gallery.erase(probe=[entry.number])
    assert b"Eufrosina" not in all_bytes(folder) and gallery.verify() == []


def test_words_that_a_merge_once_lent_to_another_subject_go(gallery, folder, tmp_path):
    rows = [
        {"subject": name, "description": text}
        for name, text in (("A", 'an owl and "Rigoberto" on the chest'), ("B", "a quokka on the neck"))
    ]
    gallery.enroll(table(tmp_path / "m.csv", *rows))
    gallery.merge("A", "B")
    found = gallery.search(text='an owl and "Rigoberto" on the chest; quokka, neck', case="C")
    assert "a quokka on the neck" in str(found.candidates[0].further)
    gallery.unmerge("B")
    gallery.erase("B")
    assert b"a quokka on the neck" not in all_bytes(folder)
    assert gallery.saved_search(found.search).candidates[0]["subject"] == "A"


def test_nothing_of_it_stays_in_a_partners_history_or_comes_back_with_a_job(gallery, folder, tmp_path):
    rows = [{"subject": "UB-1", "mother": "Otilia"}, {"subject": "UB-90301", "mother": "Zenobia"}]
    gallery.enroll(table(tmp_path / "UB-90301.csv", *rows))
    gallery.search(text="a fish", case="see ub 90301")
    gallery.merge("UB-1", "UB-90301")
    gallery.correct_subject("UB-1", fields={"mother": "Ana"})
    gallery.unmerge("UB-90301")
    gallery.erase("UB-90301")
    line = {"source": "row 3", "cause": "no file", "subject": "ub90301", "cells": {"mother": "Zenobia"}}
    gallery.jobs.start("enrolment").update("done", {"refused": [line]})
    assert not re.search(rb"(?i)Zenobia|ub.?90301", all_bytes(folder))
    assert gallery.jobs.listing()[0].lines["refused"][0]["cause"].code == "enrol-erased"
    assert (gallery.history("UB-1")[-2].old, gallery.subject("UB-1").fields) == ("Otilia", {"mother": "Ana"})
