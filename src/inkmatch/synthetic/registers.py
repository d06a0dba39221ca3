"""Two small invented registers. The first six reports are of the first six bodies, in other words."""

import csv
from pathlib import Path

# Sex, age, date and description.
MISSING = (
    ("Mujer", "24", "2021-03-02", "en la paleta un colibrí de colores y en la muñeca el nombre de su hija Itsel"),
    ("Hombre", "41", "2019-11-20", "un tecolote en el chamorro, y las iniciales J.R.M. en la mano"),
    ("M", "35", "2020-07-14", 'Lighthouse with waves on left forearm; "Hold Course" across the chest'),
    ("Hombre", "19", "2022-01-30", "una calaca con sombrero en el brazo derecho, fecha 07/09/02 en el cuello"),
    ("F", "52", "2018-05-09", "small seahorse behind the ear, three stars on right foot"),
    ("Hombre", "28", "2021-09-17", "espalda un tigre grande con bambú"),
    ("Mujer", "31", "2023-04-11", "una calavera con sombrero en brazo derecho"),
    ("Hombre", "46", "2020-02-23", "No presenta"),
)
UNIDENTIFIED = (
    ("Femenino", "20-30", "2021-06-18", '1.- REGIÓN ESCAPULAR IZQ.: AVE POLICROMÁTICA 2.- MUÑECA DER. LEYENDA "ITZEL"'),
    ("Masculino", "35-45", "2020-01-05", 'pierna derecha, cara posterior, búho; dorso de mano izquierda letras "JRM"'),
    ("Masculino", "30-40", "2020-12-01", 'antebrazo izquierdo un faro. Tórax anterior leyenda "HOLD COURSE"'),
    ("Masculino", "18-25", "2022-03-12", "brazo der. cráneo con sombrero; cuello lado izquierdo 7*9*2002"),
    ("Female", "45-60", "2019-02-27", "R foot dorsum: 3 stars L mastoid area: sea horse"),
    ("Masculino", "25-35", "2022-02-08", "región dorsolumbar figura de felino entre cañas de bambú, 30x20 cm"),
    ("Masculino", "50-60", "2017-08-30", "hombro derecho una rosa"),
    ("Masculino", "40-50", "2020-06-15", "NO PRESENTA"),
)


def write(folder: Path) -> dict[str, Path]:
    """Give the path of each collection's register."""
    paths = {}
    for name, prefix, date, rows in (
        ("missing", "MP", "last_seen", MISSING),
        ("unidentified", "UB", "found", UNIDENTIFIED),
    ):
        paths[name] = folder / f"{name}.csv"
        with paths[name].open("w", encoding="utf-8", newline="") as file:
            writer = csv.writer(file)
            writer.writerow(["subject", "sex", "age", date, "description"])
            writer.writerows((f"invented-{prefix}-{number}", *row) for number, row in enumerate(rows, 1))
    return paths
