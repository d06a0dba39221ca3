"""An account that is limited to a collection learns nothing of another, by any route."""

import io
import re
import zipfile

import pytest
from pypdf import PdfReader
from support import probe, table

SECRETS = ("annex", "quetzal", "dragon")
ASKED = {
    **dict.fromkeys(("id", "a", "subject"), "fish"),
    **dict.fromkeys(("probes", "against"), "unidentified"),
    "b": "skull",
    "case": "open case",
    "name": "",
}


def readable(answer):
    if answer.content.startswith(b"%PDF"):
        return " ".join(page.extract_text() for page in PdfReader(io.BytesIO(answer.content)).pages)
    if answer.content.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(answer.content)) as workbook:
            return " ".join(workbook.read(name).decode(errors="replace") for name in workbook.namelist())
    return answer.text


@pytest.mark.both_stores
def test_every_route_keeps_to_the_accounts_collections(client, gallery, tmp_path):
    gallery.enroll(table(tmp_path / "t.csv", {"subject": "annex-1", "description": "a quetzal"}), collection="annex")
    gallery.correct_subject("dragon", collection="annex")
    (dragon,) = gallery.subject("dragon").tattoos
    search = gallery.search(probe("dragon"), case="annex case", subject="fish").search
    gallery.review(search, 1, "supported", "a quetzal")
    gallery.watch("annex", "unidentified")
    client.role("administrator")
    job = client.post("jobs/crossmatch", json={"probes": "annex", "against": "annex"}).json()["id"]
    theirs = {
        "search": search,
        "rank": 1,
        "sha256": probe("dragon").sha256,
        "tattoo": dragon.id,
        "photo": dragon.photo.id,
        "lead": gallery.leads()[0].id,
        "job": job,
    }
    body = {"verdict": "excluded", "box": [0, 0, 50, 50], "text": "x", "id": "fish", "state": "excluded", "reason": "x"}

    client.role("administrator", collections=["unidentified"])
    before, walked = gallery.subject("dragon"), 0
    for template, methods in client.app.openapi()["paths"].items():
        path = template.removeprefix("/api/v1/")
        for method, route in methods.items():
            names = {each["name"] for each in route.get("parameters", ()) if each["required"] and each["in"] == "query"}
            if "{" in path:  # It names something of the other collection.
                sent = {} if method == "patch" else body
                assert client.request(method, path.format(**theirs), json=sent).status_code == 404, (method, path)
            elif method == "get":
                answer = client.get(path, params={name: ASKED[name] for name in names})
                assert not [word for word in SECRETS if word in readable(answer).lower()], path
            if names & {"id", "a"} and path != "subject/photos":
                # A subject of the other collection is refused just as one that does not exist is.
                sent = {} if method == "patch" else {"description": "a rose"} if path.endswith("words") else body
                known, unknown = (
                    client.request(method, path, params={"id": name, "a": name, "b": "fish"}, json=sent)
                    for name in ("dragon", "nobody")
                )
                assert (known.status_code, known.text.replace("dragon", "nobody")) == (404, unknown.text), path
            walked += 1
    assert walked > 60 and gallery.subject("dragon") == before

    upload = {"photo": ("p.png", probe("dragon").data)}
    assert client.post("subject/photos", params={"id": "dragon"}, files=upload).status_code == 404
    register = {"file": ("t.csv", b"subject,description\nannex-1,a rose\n")}
    answers = [
        client.post("search", files=upload, data={"text": "a bird"}),
        client.post("subjects", data={"id": "ANNEX-1"}),
        client.post("import/plan", files=register),
        client.post("import/refused", files=register),
    ]
    for answer in answers:
        assert not re.search("|".join(SECRETS), answer.text.replace("annex-1", "")), answer.text
    assert client.get("counts").json()["by_state"] == {}
