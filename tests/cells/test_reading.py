import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from inkmatch.body import regions
from inkmatch.cells import prompts
from inkmatch.cells.reading import read, read_as_one
from inkmatch.cells.terms import terms_of
from inkmatch.records import Notes


def summary(cell):
    return [(notes.location, notes.motif, notes.lettering) for notes in read(cell)]


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        (
            '1.- EN PECTORAL IZQ.: LEYENDA "XIMENA" 2.- UN VENADO EN PIERNA DER.',
            [("PECTORAL IZQ", "", "XIMENA"), ("PIERNA DER", "VENADO", "")],
        ),
        (
            'Right shin - gnome Left wrist "Bea" tulip on back',
            [("Right shin", "gnome", ""), ("Left wrist", "", "Bea"), ("back", "tulip", "")],
        ),
        ("muslo derecho, cara anterior, rostro de bruja", [("muslo derecho, cara anterior", "rostro, bruja", "")]),
        ("praying hands on back of left calf", [("back of left calf", "praying hands", "")]),
        ("a pirate's face on his right upper arm", [("right upper arm", "pirate's face", "")]),
        ("teardrop on face", [("face", "teardrop", "")]),
        ("en la nuca el nombre de su hija Ixchel", [("nuca", "", "Ixchel")]),
        ("Q.R.Z. and 09*02*17 on L ankle", [("L ankle", "", "Q.R.Z.; 09*02*17")]),
        ("tattoos on both shins, hip and neck", [("both shins", "", ""), ("hip", "", ""), ("neck", "", "")]),
        ("TAT UR ARM", [("UR ARM", "", "")]),
        ("TATT00 0F A M00SE 0N LEFT SH0ULDER", [("LEFT SH0ULDER", "M00SE", "")]),
        (
            "She has a scar on her chin, a tattoo of a walrus on her left foot, and her ears are pierced.",
            [("left foot", "walrus", "")],
        ),
        ('a 2" x 3" swan, a comet and a harp on the chest', [("chest", "swan, comet, harp", "")]),
        ("Neck: kite Left hand: otter, maybe a seal", [("Neck", "kite", ""), ("Left hand", "otter, seal", "")]),
        ("L/Foot gecko | R/Hand Bea", [("L/Foot", "gecko", ""), ("R/Hand", "", "Bea")]),
        ("bajo la oreja del lado izquierdo una nota", [("oreja del lado izquierdo", "nota", "")]),
        ("A tattoo of a kite and a tattoo of two hands.", [("", "kite", ""), ("", "hands", "")]),
        (
            "He left in the spring with his uncle. They worked on a farm for some months. "
            "We have not heard from him since then. A yak tattoo.",
            [("", "yak", "")],
        ),
        ("a nun with a tear under her eye", [("", "nun, tear, eye", "")]),
        ("un conejo en el conejo izquierdo", [("conejo izquierdo", "conejo", "")]),
    ],
)
def test_cells_are_read_into_their_tattoos(cell, expected):
    assert summary(cell) == expected


@pytest.mark.parametrize(
    "cell",
    [
        *("", "No presenta", "NO PRESENTA TATUAJES", "ninguno", "none visible", "unknown", "N/A", "se desconoce"),
        *(
            "No tattoos seen on arms or legs",
            "sin tatuajes visibles",
            "cicatriz en la frente",
            "sí",
            "S/D",
            "pendiente",
            "ver fotos",
            "-",
            "NO",
        ),
    ],
)
def test_no_tattoo_is_no_evidence(cell):
    assert read(cell) == []


def test_each_tattoo_keeps_its_own_words_and_a_single_one_the_whole_cell():
    first, second = read("Blue heron on left thigh; libélula rosa en el cuello.")
    assert (first.description, first.colours) == ("Blue heron on left thigh", "Blue")
    assert (second.description, second.colours, second.motif) == ("libélula rosa en el cuello", "rosa", "libélula")
    assert regions.names(first.regions) == ["left thigh"]
    assert read("Tatuajes: una rosa.")[0].description == "Tatuajes: una rosa."
    assert read_as_one("a heron; a dragonfly").motif == "heron, dragonfly"


def test_the_picture_model_is_told_only_how_the_tattoo_looks():
    def told(cell):
        return [*prompts.of_look(read(cell)[0]), prompts.of_place(read(cell)[0])]

    assert told("A scar on his knee. A big green lizard on his calf") == ["A big green lizard", "a tattoo on the calf"]
    assert told("un tecolote rojo") == ["un tecolote rojo", "red owl tattoo", ""]
    assert told("left forearm") == ["a tattoo on the forearm"]


@pytest.mark.parametrize("cell", ['halo on back; "and"', "on cara/across has back of"])
def test_odd_cells_have_terms(cell):
    assert terms_of(Notes(location=cell, description=cell)).regions == 0 and read(cell)


PIECES = 'left|cara|of|de|hand|back|,|.|1.-|"|y|name|dice|rosa|scar|tattoo|L|13|x|on|:|side|(|)|ñ|\u0301|²|no|a'.split(
    "|"
)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.text() | st.lists(st.sampled_from(PIECES)).map(" ".join))
def test_any_text_is_read_into_parts_of_itself(cell):
    for notes in read(cell):
        terms = terms_of(notes).terms
        assert notes.description in cell and " ".join(terms).split() == list(terms)
