"""What the cells of a register mean."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from made_files import causes, read_file

from inkmatch import UsageError
from inkmatch.intake import columns, particulars, preview, probes
from inkmatch.intake.sources import Options
from inkmatch.records import Particulars


def column(folder, header, *cells):
    rows = "".join(f"\nUB-{number};a rose;{cell}" for number, cell in enumerate(cells))
    reading = read_file(folder, "m.csv", f"subject;description;{header}{rows}")
    assert not reading.refused
    return [entry.fields.get(columns.field_name(header)) for entry in reading.entries], causes(reading.warnings)


@pytest.mark.parametrize(
    "subject",
    "NA, n/a, N.N., S/D, s/n, desconocido, Se desconoce, SIN FOLIO, pendiente, Unknown, John Doe, null, -, ???, XXX, "
    "no identificado, #N/A, #¡REF!, 2.02401E+11, 2E+11, 0, 000, idem, 〃".split(", "),
)
def test_rows_with_a_placeholder_for_an_id_never_become_one_subject(tmp_path, subject):
    reading = read_file(tmp_path, "m.csv", f"subject;description\n{subject};a rose\n{subject};a skull\nUB-1;a star")
    assert [entry.subject for entry in reading.entries] == ["UB-1"]
    assert [(each.subject, subject in each.cause) for each in reading.refused] == [(None, True)] * 2


@pytest.mark.parametrize("subject", ["0", "007", "NN-12", "24E1234", "#12", "Nadia", "x", "李", "1.5"])
def test_other_ids_are_kept_as_written(tmp_path, subject):
    assert read_file(tmp_path, "m.csv", f"subject,description\n{subject},a rose").entries[0].subject == subject


@pytest.mark.parametrize(
    "header",
    [
        "Folio,Tatuajes,Sexo,Edad,Fecha de desaparición,Fecha de hallazgo,Estatus",
        "N.º de expediente,SEÑAS PARTICULARES,Género,Edad (años),Visto por última vez,Fecha del hallazgo,Situación",
        "Case Number,Tattoos,Biological Sex,Estimated Age,Date of Last Contact,Date Found,Case Status",
        "Case #,Tattoo description,Gender,Age,LastSeen,found,STATUS",
    ],
)
def test_usual_headers_are_recognised(tmp_path, header):
    reading = read_file(tmp_path, "m.csv", f"{header}\nUB-1,una rosa,Mujer,26-30 años,18/04/2024,19-abr-24,Cerrado")
    (entry,) = reading.entries
    assert (entry.subject, entry.notes.description, reading.warnings) == ("UB-1", "una rosa", [])
    assert entry.headers == {"subject", "description", *particulars.FIELDS} and entry.sender == "m.csv"
    assert list(entry.fields.values()) == ["Mujer", "26-30 años", "2024-04-18", "2024-04-19", "Cerrado"]
    assert particulars.read(entry.fields) == Particulars("female", 26, 30, "2024-04-18", "2024-04-19", closed=True)


def test_what_cannot_be_seen_is_no_part_of_an_id(tmp_path):
    assert read_file(tmp_path, "m.csv", "subject\n\u200eUB\xa01\u200b").entries[0].subject == "UB 1"


def test_a_running_number_yields_to_a_folio_and_estado_is_no_status(tmp_path):
    (entry,) = read_file(tmp_path, "m.csv", "ID,Folio,Estado,Tatuajes\n1,UB-1,Jalisco,una rosa").entries
    assert (entry.subject, entry.fields) == ("UB-1", {"ID": "1", "Estado": "Jalisco"})


def test_a_header_can_be_kept_from_meaning_a_column(tmp_path):
    reading = read_file(tmp_path, "m.csv", "Folio,Ubicación,Tatuajes\nA,Tepic,una rosa", map={"Ubicación": ""})
    assert reading.entries[0].fields == {"Ubicación": "Tepic"} and not reading.warnings


def test_a_table_says_what_it_lacks(tmp_path):
    assert "Clave, Tatuajes" in causes(read_file(tmp_path, "m.csv", "Clave,Tatuajes\n1,una rosa").refused)
    assert "nothing searchable" in causes(read_file(tmp_path, "m.csv", "Folio,Marcas\n1,una rosa").warnings)
    assert "no id column" in causes(read_file(tmp_path, "m.csv", "Foto,Clave\nm.csv,1").warnings)
    both = read_file(tmp_path, "m.csv", "Folio,Descripción,Tatuajes\n1,delgado,una rosa")
    assert '--map "Tatuajes=description"' in causes(both.warnings)


def test_a_preview_needs_no_known_header(tmp_path):
    (tmp_path / "m.csv").write_text("Padrón;;\nClave;Marcas;Sexo\n1;rosa\n2;ancla;F")
    (sheet,) = preview.of(tmp_path / "m.csv", Options(), rows=1)
    assert (sheet.headers, sheet.columns) == (["Clave", "Marcas", "Sexo"], [None, None, "sex"])
    assert (sheet.rows, sheet.count) == ([["1", "rosa", ""]], 2)


@pytest.mark.parametrize(
    "written",
    "18/04/2024; 4/18/2024; 18-abr-24; 2024-04-18; 2024/4/18; 18.4.24; Apr 18th, 2024; 18 de abril de 2024; 45400; "
    "20240418; 2024-04-18T09:30:00Z; 18/04/2024 9:30 p. m.; 18APR2024".split("; "),
)
def test_dates_are_rewritten_as_iso(tmp_path, written):
    assert column(tmp_path, "found", written) == (["2024-04-18"], "")


def test_day_and_month_are_decided_for_the_column(tmp_path):
    assert column(tmp_path, "found", "03/04/2024", "18/04/98") == (["2024-04-03", "1998-04-18"], "")
    assert column(tmp_path, "found", "03/04/2024", "4/18/2024") == (["2024-03-04", "2024-04-18"], "")
    assert column(tmp_path, "Date found (mm/dd/yyyy)", "03/04/2024") == (["2024-03-04"], "")
    for others in (["05/05/2024"], ["18/04/2024", "4/18/2024"]):
        (unclear, *_), warning = column(tmp_path, "found", "03/04/2024", *others)
        assert particulars.read({"found": unclear}).found is None and unclear == "03/04/2024"
        assert "cannot be told apart" in warning and "|" not in warning
    assert "swapped" in column(tmp_path, "found", "2024-03-04", "2024-01-02", "2024-11-09", "18/04/2024")[1]


def test_m_is_a_woman_beside_h(tmp_path):
    def sexes(*cells):
        values, warning = column(tmp_path, "Sexo", *cells)
        return [particulars.read({"sex": value}).sex for value in values], bool(warning)

    assert sexes("M", "F") == (["male", "female"], False)
    assert sexes("M", "H") == (["female", "male"], False)
    assert sexes("M", "H", "F") == ([None, "male", "female"], True)
    assert sexes("M") == (["male"], True)


@pytest.mark.parametrize(
    ("written", "years"),
    [
        *[(each, (31, 31)) for each in ("31", "31.0", "31 años", "aprox. 31", "~31", "31 years old")],
        *[(each, (26, 30)) for each in ("26-30", "26 – 30 años", "de 26 a 30", "entre 26 y 30", "28 ± 2", "28+/-2")],
        ("30s", (30, 39)),
        ("60+", (60, 120)),
        ("menor de 18", (0, 18)),
        ("6 meses", (0, 0)),
        *[(each, None) for each in ("adulto", "999", "-1", "30-26", "2024-10-12", "6-8 meses")],
    ],
)
def test_ages(written, years):
    assert particulars.age(written) == years


def test_only_a_plain_closing_word_closes():
    assert all(particulars.read({"status": each}).closed for each in ("Closed", "LOCALIZADA CON VIDA", "identificado"))
    assert not any(particulars.read({"status": each}).closed for each in ("No localizado", "unidentified", "found"))


@pytest.mark.parametrize(("name", "value"), [("age", "joven"), ("sex", "7"), ("found", "31/02/2024"), ("status", "B")])
def test_an_unreadable_value_is_kept_with_a_warning_and_an_unknown_one_without(tmp_path, name, value):
    values, warning = column(tmp_path, name, value, "se desconoce")
    assert values == [value, "se desconoce"] and value in warning and "desconoce" not in warning
    assert particulars.read({name: value}) == Particulars()


@given(st.text(st.sampled_from("0123456789²٣ /-.:+±<asyT"), max_size=14) | st.text(max_size=20))
def test_reading_particulars_never_raises(value):
    found = particulars.read(dict.fromkeys(particulars.FIELDS, value))
    assert found.age_from is None or 0 <= found.age_from <= found.age_to <= 120


def test_a_table_of_probes_gives_their_particulars(tmp_path):
    (tmp_path / "p.csv").write_text(
        "Folio,Tatuajes,Sexo,Edad,Last seen\nA,rosa,M,30,03/04/24\nB,ancla,H,joven,18/04/24"
    )
    found = dict(probes.read(tmp_path / "p.csv"))
    assert found["A"].read().particulars == Particulars("female", 30, 30, last_seen="2024-04-03")
    with pytest.raises(UsageError, match="joven"):
        found["B"].read()


def test_an_unknown_place_keeps_its_row_and_counts_as_no_place(tmp_path):
    reading = read_file(tmp_path, "m.csv", "subject,location,description\nUB-1,Zapopan,a rose")
    (entry,), (warning,) = reading.entries, reading.warnings
    assert (entry.notes.location, entry.notes.regions, warning.subject) == ("Zapopan", 0, "UB-1")
    assert "Zapopan" in warning.cause and not reading.refused


@pytest.mark.parametrize(
    ("rows", "wanted"),
    [
        ('1,"MOM" in a heart,chest\n2,a rose,neck', [('"MOM" in a heart', "chest"), ("a rose", "neck")]),
        ('1,"MOM, DAD" and "J",chest', [('"MOM, DAD" and "J"', "chest")]),
        ('1,a 2" star,chest\n2,a 3" moon,neck', [('a 2" star', "chest"), ('a 3" moon', "neck")]),
        (
            '1,rose,chest\n2,star,"\n3,moon,"\n4,sun,neck',
            [("rose", "chest"), ("star", "chest"), ("moon", "chest"), ("sun", "neck")],
        ),
        (
            'a,rose,chest\nb,",neck\nc,moon,hand\nd,",foot',
            [("rose", "chest"), ("rose", "neck"), ("moon", "hand"), ("moon", "foot")],
        ),
        ('1,rose,chest\n2,","\n3,"a, b","', [("rose", "chest"), ("rose", "chest"), ("a, b", "chest")]),
        ('1,"rose\nanchor, blue, small",chest', [("rose\nanchor, blue, small", "chest")]),
        ('1,"\nrose",chest', [("rose", "chest")]),
    ],
)
def test_typed_quotation_marks_lose_no_row(tmp_path, rows, wanted):
    reading = read_file(tmp_path, "m.csv", f"subject,description,location\n{rows}")
    assert [(entry.notes.description, entry.notes.location) for entry in reading.entries] == wanted


def test_an_open_quotation_that_would_swallow_a_row_refuses_the_table_by_line(tmp_path):
    reading = read_file(tmp_path, "m.csv", 'subject,description\nUB-1,a rose\nUB-2,"MOM\nUB-3,a star of 2"\nUB-4,a sun')
    assert "line 3" in causes(reading.refused) and not reading.entries


@pytest.mark.parametrize(("encoding", "option"), [("mac-roman", "macintosh"), ("cp850", "cp850"), ("cp850", "MS-DOS")])
def test_the_encoding_used_is_named_and_can_be_set(tmp_path, encoding, option):
    data = "subject,description\rUB-1,corazón pequeño\r".encode(encoding)
    guessed = read_file(tmp_path, "m.csv", data)
    assert "Windows-1252" in causes(guessed.warnings) and "--encoding" in causes(guessed.warnings)
    told = read_file(tmp_path, "m.csv", data, encoding=option)
    assert told.entries[0].notes.description == "corazón pequeño" and not told.warnings
    assert list(told.encodings.values()) == [encoding]
    assert "not in the encoding utf-8" in causes(read_file(tmp_path, "m.csv", data, encoding="utf8").refused)
    with pytest.raises(UsageError, match="not an encoding"):
        read_file(tmp_path, "m.csv", data, encoding="base64")


def test_a_table_of_probes_warns_of_what_was_guessed(tmp_path):
    (tmp_path / "p.csv").write_bytes("id,text,Sexo\nP-1,un corazón,M\n".encode("cp1252"))
    warnings = []
    assert dict(probes.read(tmp_path / "p.csv", warn=warnings.append))["P-1"].text == "un corazón"
    assert [each.cause.code for each in warnings] == ["intake-encoding-used", "intake-sex-m"]


def test_a_row_that_the_gallery_refuses_keeps_its_cells_and_is_named_in_spanish(empty, tmp_path):
    empty.add_record("UB-1", collection="bodies", description="an owl")
    (tmp_path / "r.csv").write_text("Folio,Tatuajes\nUB-1,a rose\n")
    for enrol in (empty.preview, empty.enroll):
        report = enrol(tmp_path / "r.csv", collection="missing")
        (refusal,) = report.refused
        assert refusal.source.worded("es").endswith("r.csv, fila 2")
        assert report.refused_cells[refusal.source] == {"Folio": "UB-1", "Tatuajes": "a rose"}


@pytest.mark.parametrize(("header", "cell"), [("Edad", "0"), ("found", "01/01/1900"), ("found", "1970-01-01 00:00")])
def test_what_a_database_writes_for_nothing_counts_as_not_stated(tmp_path, header, cell):
    (value,), warnings = column(tmp_path, header, cell)
    assert particulars.read({columns.field_name(header): value}) == Particulars() and "not stated" in warnings


def test_an_id_that_was_guarded_against_a_spreadsheet_is_read_as_shown(tmp_path):
    reading = read_file(
        tmp_path, "m.csv", 'id,description\r\n="007",a rose\r\n"=""007""",an owl\r\n\'007,a fox\r\n\x1a'
    )
    assert [entry.subject for entry in reading.entries] == ["007"] * 3 and not reading.refused


def test_a_folder_in_the_photo_column_is_called_a_folder(tmp_path):
    (tmp_path / "UB-1").mkdir()
    assert "is a folder" in causes(read_file(tmp_path, "m.csv", "id,photo\nUB-1,UB-1").refused)
