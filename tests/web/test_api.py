import io
import json
import re
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from support import all_bytes, bare_skin, probe, save, serving, tattoo

from inkmatch.web import limits

pytestmark = pytest.mark.both_stores

PASSWORD = "a long enough password"
# The least role for each route that a viewer may not use.
NEEDS = {
    "administrator": r"\w+ /accounts.*|GET /audit|DELETE /(cases|subject)",
    "examiner": r"\w+ /jobs.*|GET .*/(report|original)|(PATCH|PUT|POST|DELETE) /(?!session).*",
}


def upload(motif, field="photo"):
    return field, (f"{motif}.png", probe(motif).data)


def test_every_route_needs_sign_in_and_its_role(client):
    routes = [
        (method.upper(), path.removeprefix("/api/v1"))
        for path, methods in client.app.openapi()["paths"].items()
        for method in methods
    ]
    guarded = [
        route
        for route in [*routes, ("GET", "/openapi.json")]
        if route not in (("POST", "/session"), ("POST", "/setup"))
    ]
    assert len(guarded) > 30

    def statuses():
        return {
            f"{method} {path}": client.request(method, re.sub(r"\{\w+\}", "99", path)).status_code
            for method, path in guarded
        }

    assert set(statuses().values()) == {401}
    client.headers["Authorization"] = "Bearer wrong"
    assert set(statuses().values()) == {401}
    for role, above in (
        ("viewer", "|".join(NEEDS.values())),
        ("examiner", NEEDS["administrator"]),
        ("administrator", "nothing"),
    ):
        client.role(role)
        found = statuses()
        assert {route for route in found if found[route] == 403} == {
            route for route in found if re.fullmatch(above, route)
        }


def test_search_gives_the_commands_json(client, gallery):
    client.role("examiner")
    answer = client.post("search", files=[upload("fish")], data={"location": ["leg", "foot"], "top": 3}).json()
    assert answer == json.loads(json.dumps(gallery.search(probe("fish"), location=["leg", "foot"], top=3).to_dict()))
    assert client.post("search", data={"text": "a spider"}).json()["candidates"][0]["subject"] == "spider"
    assert list(gallery.audit(action="search"))[-1].actor.startswith("token-")
    assert len(client.get("subjects").json()["subjects"]) == 6
    refused = client.post("search", files={"photo": ("notes.txt", b"words")})
    assert refused.status_code == 422 and "notes.txt: it is not an image" in refused.json()["detail"]


def test_sessions_csrf_hosts_and_the_one_time_link(client, gallery):
    first = {"name": "ana", "password": PASSWORD, "secret": client.app.state.setup_secret}
    assert client.post("setup", json={**first, "secret": "guess"}).status_code == 403
    cookie = client.post("setup", json=first).headers["set-cookie"]
    assert "HttpOnly" in cookie and "SameSite=strict" in cookie
    assert client.post("setup", json={**first, "name": "eve"}).status_code == 403
    csrf = {"X-CSRF-Token": client.get("session").json()["csrf"]}
    assert client.delete("subject?id=fish").status_code == 403
    assert client.delete("subject?id=fish", headers={**csrf, "Sec-Fetch-Site": "cross-site"}).status_code == 403
    assert client.get("subjects", headers={"Host": "rebound.example"}).status_code == 400
    assert client.delete("subject?id=fish", headers=csrf).status_code == 204
    assert "default-src 'none'" in client.get("tattoos/1/picture").headers["content-security-policy"]
    gallery.accounts.revoke_sessions("ana")
    assert client.get("tattoos/1/picture").status_code == 401


def test_guessing_is_slowed_and_passwords_are_hashed(client, gallery, folder):
    gallery.accounts.add("ana", "viewer", PASSWORD)
    statuses = [client.post("session", json={"name": "ana", "password": "wrong"}).status_code for _ in range(6)]
    assert statuses == [401] * 5 + [429]
    assert b"$argon2id$" in all_bytes(folder) and PASSWORD.encode() not in all_bytes(folder)


def test_large_bodies_and_long_queues_are_refused(client):
    assert (
        client.post(
            "session", content=(b" " * 100_000 for _ in range(6)), headers={"Content-Type": "application/json"}
        ).status_code
        == 413
    )
    client.role("examiner")
    assert client.post("search", headers={"Content-Length": "300000000"}).status_code == 413
    with ExitStack() as held:
        while client.app.state.turnstile._admitted.acquire(blocking=False):
            held.callback(client.app.state.turnstile._admitted.release)
        assert len(held._exit_callbacks) > limits.MOST_WAITING
        assert client.post("search", data={"text": "a fish"}).status_code == 503


def finished(client):
    while (job := client.get("jobs").json()[0])["state"] in ("queued", "running"):
        time.sleep(0.05)
    return job


def test_jobs_list_refusals_leave_no_upload_and_forget_the_erased(client, gallery, folder):
    client.role("administrator")
    manifest = ("file", ("m.csv", b"photo,subject\nfotos\\dove.png,dove\nabsent.png,x\n"))
    assert (
        client.post("jobs/enrol", files=[manifest, upload("dove", "file"), ("file", ("../bad.jpg", b"no"))]).status_code
        == 202
    )
    job = finished(client)
    assert (job["counts"]["enrolled"], [each["source"] for each in job["refused"]]) == (1, ["m.csv row 3", "bad.jpg"])
    assert not list(folder.glob("uploads/*/*"))
    client.post("jobs/batch", files=[upload("dove", "file")])
    workbook = f"jobs/{finished(client)['id']}/workbook"
    assert client.get(workbook).content.startswith(b"PK")
    gallery.erase("dove")
    assert client.get(workbook).status_code == 404


def test_a_job_can_be_cancelled(client):
    client.role("examiner")
    started = client.post("jobs/batch", files=[("file", ("p.csv", b"text\n" + b"a fish\n" * 3000))]).json()
    client.delete(f"jobs/{started['id']}")
    assert finished(client)["state"] == "cancelled"


def test_discreet_mode_never_gets_a_photo_without_a_tattoo(client, gallery, tmp_path):
    gallery.enroll(save(tmp_path / "bare.png", bare_skin()))
    client.role("viewer")
    assert [client.get(f"tattoos/7/picture?discreet={flag}").status_code for flag in ("false", "true")] == [200, 404]
    assert client.get("tattoos/1/picture?discreet=true&whole=true").content == client.get("tattoos/1/picture").content


def test_discreet_mode_shows_only_the_ink_of_a_box_that_was_given(client, gallery, tmp_path):
    pixels, box = tattoo("dove")
    wide = save(tmp_path / "wide.png", np.pad(pixels, ((0, 0), (0, pixels.shape[1]), (0, 0)), constant_values=90))
    bare = save(tmp_path / "bare.png", bare_skin())
    client.role("viewer")
    for number, (photo, has_ink) in enumerate(((wide, True), (bare, False))):
        gallery.enroll(photo, cropped=True, lettering=False)
        saved = gallery.saved_search(gallery.search(photo, cropped=True, case="c").search)
        for path in (
            f"tattoos/{7 + number}/picture",
            f"searches/{saved.id}/files/{saved.probes[0]['photos'][0]['sha256']}",
        ):
            answer = client.get(path, params={"discreet": True})
            assert answer.status_code == (200 if has_ink else 404)
            if has_ink:
                width, height = Image.open(io.BytesIO(answer.content)).size
                assert width / height == pytest.approx(box.width / box.height, rel=0.3)


def test_refusals_and_notes_are_worded_in_the_readers_language(client):
    client.headers["Accept-Language"] = "fr, es-MX;q=0.9, en;q=0.8"
    assert client.get("subjects").json()["detail"].startswith("no ha iniciado sesión")
    client.role("examiner")
    refused = client.get("subjects?limit=many").json()
    assert refused["code"] == "web-invalid" and "«limit» debe ser un número entero" in refused["detail"]
    assert "«state»" in client.get("leads?state=x").json()["detail"]
    assert client.get("nothing").json()["detail"] == "no hay nada en esta dirección"
    found = client.post("search", data={"location": "chest", "case": "c"}).json()
    assert "pistas" in found["notes"][-1]
    assert client.get(f"searches/{found['search']}").json()["summary"]["notes"] == found["notes"]


def test_a_form_that_is_refused_leaves_no_record(client, gallery):
    client.role("examiner")
    damaged = ("photo", ("cut.png", probe("dove").data[:5000]))
    for data, files in (({"age": "oldish"}, []), ({}, [upload("dove"), damaged]), ({"id": "NA"}, [])):
        assert client.post("subjects", data={"id": "UB-1", **data}, files=files).status_code == 422
    assert gallery.info().subjects == 6


def test_a_photo_whose_boxes_were_all_removed_is_kept_without_one(client, gallery):
    client.role("examiner")
    form = {"id": "UB-1", "boxes": "[null, [], [[0, 0, 90, 90], [100, 100, 200, 200]]]"}
    client.post("subjects", data=form, files=[upload("dove"), upload("fish"), upload("skull")]).raise_for_status()
    assert [each.box_source for each in gallery.subject("UB-1").tattoos] == ["none", "detected", "given", "given"]


def test_a_partner_learns_a_reference_and_a_strength(client, gallery):
    client.role("partner", collections=["unidentified"])
    best = client.post("search", files=[upload("fish")]).json()["candidates"][0]
    assert best == {"reference": gallery.subject("fish").reference, "strength": "strong"}
    assert client.get("subjects").status_code == 403


def test_schemathesis_finds_no_server_error(store, gallery, folder, tmp_path):
    gallery.search(probe("fish"), case="c")
    header = f"Authorization: Bearer {gallery.accounts.token('administrator')}"
    with serving(folder) as (address, *_):
        options = [
            "--checks",
            "not_a_server_error,response_schema_conformance",
            "--max-examples",
            "4",
            "--seed",
            "1",
            "--phases",
            "coverage,fuzzing" if store == "embedded" else "fuzzing",
            "--suppress-health-check",
            "all",
        ]
        tool = [
            Path(sys.executable).with_name("schemathesis"),
            "run",
            f"{address}/api/v1/openapi.json",
            "-H",
            header,
            *options,
        ]
        done = subprocess.run(tool, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout[-6000:]
