import pytest

from inkmatch import UsageError
from inkmatch.body import names, regions


def both(*parts):
    return {f"{side} {part}" for side in regions.SIDES for part in parts}


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        (
            [
                "Left Forearm",
                "l. forearm",
                "antebrazo izquierdo",
                "TAT LF ARM",
                "RTAT LFARM",
                "forearm (left)",
                "inner left forearm",
                "left_forearm",
                "L/forearm",
            ],
            {"left forearm"},
        ),
        (["forearm", "TAT FARM", "antebrazos", "both forearms"], both("forearm")),
        (["arm", "TAT ARM", "brazo"], both("shoulder", "upper arm", "forearm", "wrist")),
        (["back of the right hand", "dorso de la mano derecha", "TAT R FGR"], {"right hand"}),
        (["upper right arm", "TAT UR ARM", "right biceps"], {"right upper arm"}),
        (["back", "TAT BACK", "espalda"], {"upper back", "lower back"}),
        (["left side", "costado izquierdo", "left ribs"], {"left side"}),
        (["REGION ESCAPULAR DERECHA", "paleta", "omóplato izq.", "between the shoulder blades"], {"upper back"}),
        (["HEMITORAX DERECHO", "pectoral der.", "left collar bone", "chest, left side"], {"chest"}),
        (["chamorro", "calves", "lower legs"], both("lower leg")),
        (
            ["right distal forearm", "antebrazo derecho, cara anterior, tercio distal", "rigth forarm"],
            {"right forearm"},
        ),
        (["rihgt sholder", "R deltoid", "región deltoidea derecha"], {"right shoulder"}),
        (["TAT LELBOW", "left arm near the elbow"], {"left upper arm", "left forearm"}),
        (["left and right wrists", "ambas muñecas"], both("wrist")),
        (["dedo gordo del pie izquierdo", "empeine izquierdo"], {"left foot"}),
        (["small of the back", "región sacra", "espalda baja"], {"lower back"}),
        (["cara", "TAT LW LIP", "behind the left ear", "TAT L CHK"], {"head"}),
        (["chest; neck", "pecho y cuello", "chest/neck", "left chest, back of neck"], {"chest", "neck"}),
        (["", "unknown", "N/A"], set()),
    ],
)
def test_locations_as_people_write_them(texts, expected):
    assert {text: set(regions.names(names.parse(text))) for text in texts} == dict.fromkeys(texts, expected)


def test_every_region_is_read_by_its_name():
    for region in regions.REGIONS:
        mask = regions.mask([region])
        assert names.parse(region) == mask


def test_an_unknown_term_gets_the_nearest():
    with pytest.raises(UsageError, match="nearest is “right shoulder”"):
        names.parse("right shoudl")


def test_distances_follow_the_body():
    left, right, head = map(regions.REGIONS.index, ("left hand", "right hand", "head"))
    # Hand, wrist, forearm, upper arm, shoulder, neck: five steps.
    assert (len(regions.REGIONS), regions.distances()[left, head], regions.distances()[left, right]) == (27, 6, 10)
    assert regions.distances(0.5)[left, right] == 0.5
