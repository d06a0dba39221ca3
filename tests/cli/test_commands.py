import csv
import json
import signal
import subprocess
import time

import openpyxl
import pytest
from PIL import Image
from support import command, run, save, table, tattoo

pytestmark = pytest.mark.both_stores


def test_the_demo(enrolled, tmp_path):
    done = run("demo", cwd=tmp_path)
    first = next(line for line in done.stdout.splitlines() if line.startswith("1 "))
    assert done.returncode == 0 and "synthetic-dragon" in first and "strong" in first
    assert done.stdout.strip().endswith("serve inkmatch-demo/gallery")
    assert Image.open(tmp_path / "inkmatch-demo" / "match.png").width > 900


def test_the_public_json(enrolled, place, tmp_path):
    photo, gallery = save(tmp_path / "in" / "fish.png", tattoo("fish", 1)[0]), place("g")
    (tmp_path / "in" / "bad.jpg").write_text("no")
    done = run("enroll", gallery, tmp_path / "in", "--json")
    report = json.loads(done.stdout)
    assert (done.returncode, report["enrolled"][0]["subject"], set(report["refused"][0])) == (
        1,
        "fish.png",
        {"source", "cause"},
    )
    assert {"subjects": 1, "photos": 1, "tattoos": 1}.items() <= json.loads(
        run("info", gallery, "--json").stdout
    ).items()
    (found,) = json.loads(run("search", gallery, "--photo", enrolled / "fish.jpg", "--json").stdout)["candidates"]
    assert (found["rank"], found["photo"], found["strength"], len(found["box"])) == (1, "fish.png", "strong", 4)
    assert {"appearance", "matched_points"} <= set(found["evidence"])
    compared = json.loads(run("compare", photo, enrolled / "fish.jpg", "--json", "--out", tmp_path / "m.png").stdout)
    assert compared["strength"] == "strong" and compared["matches"] and (tmp_path / "m.png").exists()
    assert set(json.loads(run("detect", photo, "--json").stdout)["tattoos"][0]) == {"box", "confidence"}
    assert [entry["action"] for entry in json.loads(run("audit", gallery, "--json").stdout)["entries"]] == [
        "enrol",
        "search",
    ]


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["search"], 2, "probe is empty"),
        (["search", "--location", "elbo"], 2, "nearest is “elbow”"),
        (["search", "--photo", "absent.jpg"], 1, "no such file"),
        (["erase", "--subject", "fish"], 1, "Abort"),
        (["erase", "--subject", "nobody", "--yes"], 1, "no subject"),
        (["serve", "--host", "0.0.0.0"], 2, "TLS"),
    ],
)
def test_failures_have_a_status_and_a_cause(gallery, folder, arguments, status, cause):
    done = run(arguments[0], folder, *arguments[1:])
    assert done.returncode == status and cause in done.stderr and "Traceback" not in done.stderr
    assert gallery.info().subjects == 6


def test_records_from_listing_to_restoring(folder, tmp_path):
    steps = [
        (["correct", folder, "--tattoo", 6, "--lettering", "Nemo\x1b[2J"], "Corrected"),
        (["show", folder, "fish"], "lettering: Nemo [2J"),
        (["list", folder, "--where", "class=animal"], "spider.jpg"),
        (["search", folder, "--location", "chest", "--case", "C1"], "Saved as search 1"),
        (["cases", folder], "C1"),
        (["report", folder, 1, "--out", tmp_path / "r.pdf"], "Wrote"),
        (["export", folder, tmp_path / "out", "--format", "nist", "--subject", "fish"], "Exported 1"),
        (["backup", folder, tmp_path / "b.tar"], "Wrote"),
        (["erase", folder, "--subject", "fish", "--yes"], "Erased"),
        (["restore", tmp_path / "b.tar", folder], "Restored"),
        (["audit", folder, "--action", "erase", "--out", tmp_path / "a.csv"], "Head: entry"),
        (["verify", folder], "agree"),
    ]
    for arguments, shown in steps:
        done = run(*arguments)
        assert done.returncode == 0 and shown in done.stdout, done.stderr


def test_the_template_is_a_manifest_with_a_drop_down(tmp_path):
    run("template", tmp_path / "m.xlsx")
    book = openpyxl.load_workbook(tmp_path / "m.xlsx")
    assert "Regions" in book.active.data_validations.dataValidation[0].formula1
    book.active.append([None, "007", None, "chest"])
    book.save(tmp_path / "m.xlsx")
    assert list(
        json.loads(run("enroll", tmp_path / "g", tmp_path / "m.xlsx", "--dry-run", "--json").stdout)["subjects"]
    ) == ["007"]


@pytest.mark.parametrize("suffix", ["jsonl", "csv", "xlsx"])
def test_a_batch_keeps_going_past_a_bad_probe(folder, enrolled, tmp_path, suffix):
    probes = table(tmp_path / "p.csv", {"id": "a", "photo": "absent.jpg"}, {"id": "b", "location": "chest;neck"})
    out = tmp_path / f"out.{suffix}"
    assert run("batch", folder, probes, "--out", out, "--top", 1).returncode == 1
    if suffix == "jsonl":
        bad, good = map(json.loads, out.read_text().splitlines())
        good = good["candidates"][0]
    else:
        header, *rows = (
            csv.reader(out.read_text("utf-8-sig").splitlines())
            if suffix == "csv"
            else openpyxl.load_workbook(out).active.values
        )
        bad, good = (dict(zip(header, row, strict=True)) for row in rows)
    assert bad["id"] == "a" and "absent.jpg" in bad["error"] and good["subject"] == "skull"


def test_ctrl_c_keeps_what_is_done(gallery, folder, tmp_path):
    probes = table(tmp_path / "p.csv", *({"id": number, "text": "a fish"} for number in range(2000)))
    process = subprocess.Popen(command("batch", folder, probes, "--out", tmp_path / "out.xlsx", "--top", 1))
    while len(list(gallery.audit(action="search"))) < 8 and process.poll() is None:
        time.sleep(0.1)
    process.send_signal(signal.SIGINT)
    assert process.wait() == 1
    assert 2 < openpyxl.load_workbook(tmp_path / "out.xlsx").active.max_row < 2000
