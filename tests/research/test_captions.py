import pytest

from inkmatch.research.papers.captions import FACE_PROMPTS, without_profiling


@pytest.mark.parametrize(
    "claim",
    ["The wearer is a gang member.", "It is on a Black man.", "She may be Catholic.", "It shows his political views."],
)
def test_what_is_said_of_the_wearer_is_dropped(claim):
    assert (
        without_profiling(f"A black cross with jewelry. {claim} It has roses.")
        == "A black cross with jewelry. It has roses."
    )


def test_no_prompt_asks_for_race():
    assert not any("race" in prompt or "gender" in prompt for prompt in FACE_PROMPTS)
