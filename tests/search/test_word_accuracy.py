"""Fails when the ranking of words gets worse. All cells are invented."""

import random

import numpy as np

from inkmatch.records import no_progress
from inkmatch.research import registers
from inkmatch.research.registers import Row

# A relative's words, and an examiner's.
PAIRS = [
    line.split(" // ")
    for line in """
una chuparrosa verde en la paleta // región escapular derecha, figura de ave, policromático
un alacrán en el chamorro y una cruz en la mano // pierna izq. cara posterior escorpión; dorso de mano der. cruz
el nombre de su mamá, Eufrocina, en el pecho // pectoral izquierdo leyenda "EUFROSINA"
una calaca con gorra en el conejo // brazo derecho tercio medio cráneo con sombrero
la fecha 14/02/96 en las costillas // flanco derecho 14*02*1996
un changuito con plátano en la panza // abdomen figura de simio
las iniciales K.V.O. en la nuca // cuello cara posterior letras "KVO"
san juditas en el antebrazo // antebrazo derecho imagen religiosa, al parecer san judas
una vibora con un puñal, brazo izquierdo // 1.- BRAZO IZQ. SERPIENTE Y DAGA
un jaguar en el muslo y estrellitas en el pie // muslo izquierdo felino; empeine derecho tres estrellas
un atrapasueños en la espalda // espalda, círculo con plumas, al parecer atrapa sueños
su apodo, Chivis, en la muñeca // muñeca derecha la palabra chibis
un barquito en el tobillo // maléolo externo izquierdo velero
trébol de cuatro hojas atrás de la oreja // left mastoid area: shamrock
Taz holding a beer on his calf // R lower leg - cartoon character with a mug
grim reaper on left bicep, dice on the other arm // UL ARM skeleton with scythe UR ARM pair of dice
her son's name Braydon on the collarbone // "Braiden" in script, left upper chest
koi and lotus down her ribs // orange fish with flower, right flank
a hornet on the neck // bee, L side of neck
praying hands and RIP Odalys on shoulder // R deltoid: clasped hands, "R.I.P. ODALIS"
tramp stamp with a dragonfly // winged insect over the sacrum
a buck's head on his pec // TAT CHEST DEER
barbwire round the left bicep and a Ford logo // left upper arm barbed wire band; "FORD" right calf
three dots by the thumb, spiderweb on elbow // L hand web space 3 dots R elbow cobweb
two cherries on her hip // red fruit, left hip
an orca on the shin // killer whale on anterior lower leg
a rosary round the ankle // beads with cross encircling R ankle
un reloj con rosas en el antebrazo // pocket watch and flowers, left forearm
a lighthouse on the thigh // muslo derecho una torre o faro
tattoos on both feet and the nape // left foot; right foot; nape of neck
""".strip().splitlines()
]
COMMON = "rose|cross|skull|heart|star|eagle|snake|tiger|dragon|fish|flower|bird|rosa|cruz|calavera|león|mariposa|ancla"
PLACES = "left arm|right forearm|chest|back|neck|right calf|left hand|brazo derecho|pierna izquierda|espalda|muslo"
NAMES = "Maria|Jose|Ana|Luis|Brian|Eugenia|Silvia|Kevin|KV|1996|Odette"


def other_person(rng):
    def pick(options):
        return rng.choice(options.split("|"))

    tattoos = (pick(f'{pick(COMMON)}|{pick(COMMON)}|"{pick(NAMES)}"') for _ in range(rng.randint(1, 4)))
    return "; ".join(f"{pick(PLACES)}: {each}" for each in tattoos)


def test_ranking_and_strength_on_invented_registers():
    rng = random.Random(0)
    probes, records = ([Row(str(number), pair[side], {}) for number, pair in enumerate(PAIRS)] for side in (0, 1))
    records += [Row(None, other_person(rng), {}) for _ in range(300)]
    default, overlap = registers.evaluate(probes, records, None, no_progress).rankings
    assert default.rank_1 >= 0.9 and default.rank_1 > overlap.rank_1 + 0.4
    assert default.found >= 0.6 and default.false_alarms <= 0.1 and default.false_alarms_without_record <= 0.1


def test_a_tie_counts_against_the_true_record():
    scores = np.array([[2.0, 2.0, 1.0], [-np.inf, -np.inf, 3.0], [1.0, 0.0, 0.0]])
    true = np.array([[True, False, False], [False, True, False], [False, False, False]])
    assert registers.ranks(scores, true).tolist() == [2, np.inf]
