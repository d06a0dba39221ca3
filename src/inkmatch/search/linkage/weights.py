"""The constants of the comparison of words."""

import json
from dataclasses import dataclass
from functools import cache
from typing import Any

from inkmatch import fitted
from inkmatch.cells import terms

FILE = fitted.FOLDER / "words.json"


@cache
def shipped() -> dict[str, Any]:
    """What `inkmatch fit words` wrote: the usual shares of motifs and parts, the weights, and the thresholds."""
    found: dict[str, Any] = json.loads(FILE.read_text("utf-8"))
    return found


@dataclass(frozen=True)
class Weights:
    """Points are natural logarithms of likelihood ratios: one point makes a pair 2.7 times as likely to be true."""

    same: float = 1.0
    """How readily a second observer names the same motif. It is divided by how often chance does."""
    kind: float = 0.15
    """That they name a more or a less general one, as `bird` is to `eagle`."""
    sibling: float = 0.06
    cousin: float = 0.02
    same_word: float = 0.6
    spelling: float = 0.15
    """That they write a word a slip apart, or only a part of it."""

    motif: float = 1.0
    """How far an agreement of each kind of term is believed. Terms of one tattoo are not independent."""
    manner: float = 0.5
    colour: float = 0.5
    lettering: float = 1.0
    word: float = 0.7
    site: float = 0.3
    likeness: float = 2.0
    """For the cosine between two tattoos' meanings."""
    later: float = 0.3
    """How fast the second, third and later terms of one kind lose weight."""
    later_lettering: float = 0.5

    missed_motif: float = 0.6
    """What a term costs, before it earns anything, when the other tattoo is described too."""
    missed_detail: float = 0.3
    missed_lettering: float = 0.6
    undescribed: float = 0.3
    """What it costs that only one of two tattoos is described."""

    place: float = 0.8
    elsewhere: float = 0.1
    """The chance that a place is simply wrong."""
    neighbour: float = 0.15
    same_side: float = 0.4
    other_side: float = 1.0

    unrecorded: float = 0.3
    """The chance that a tattoo of the probe is missing from the person's other record."""
    unreported: float = 0.5
    """The chance that a tattoo of that record is missing from the probe."""
    forward: float = 0.5
    """The share of the score that follows the probe's tattoos; the rest follows the record's."""
    both_undescribed: float = 0.5
    """Two records that give only the place agree in that."""
    both_described: float = 0.2
    uneven: float = 0.3
    """The cost of the logarithm of the ratio between the two numbers of tattoos."""
    scale: float = 1.4
    """From the sum of all these to points."""
    look: float = 1.8
    """What is earned for each standard deviation by which a text suits a picture."""
    even_look: float = 2.3
    """The standard deviations at which a text neither suits a picture nor fails to."""
    prior_tattoos: float = 300
    """A term's rarity starts from its usual one, which counts as this many tattoos of the records searched."""

    def of_kind(self, kind: str) -> tuple[float, float]:
        """How far a term of this kind is believed, and what it costs."""
        return {
            terms.MOTIF: (self.motif, self.missed_motif),
            terms.MANNER: (self.manner, self.missed_detail),
            terms.COLOUR: (self.colour, self.missed_detail),
            terms.LETTERING: (self.lettering, self.missed_lettering),
            terms.WORD: (self.word, self.missed_detail),
            terms.SITE: (self.site, 0),
            terms.READ: (self.word, 0),
        }[kind]


@cache
def fitted_weights() -> Weights:
    return Weights(**shipped().get("weights", {}))
