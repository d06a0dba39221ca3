"""A photo's quality in words. It is apart from `quality`, so that printing one loads no image library."""

from collections.abc import Sequence

from inkmatch.messages import Message


def reason(stored: str) -> Message:
    """One of `Quality.reasons`, which are kept in English."""
    return Message(f"photo-quality-{stored.replace(' ', '-')}")


def reasons(stored: Sequence[str]) -> Message:
    """All of `Quality.reasons`, such as "small, blurred"; or "adequate" if there are none."""
    if not stored:
        return Message("photo-quality-adequate")
    first, *rest = stored
    return Message("photo-quality-list", first=reason(first), rest=reasons(rest)) if rest else reason(first)
