"""The words of a cell that say nothing of what a tattoo shows. They are without accents."""


def _set(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _phrases(text: str) -> frozenset[str]:
    return frozenset(text.split(", "))


TATTOO = _set("tattoo tattoos tattooed tattoed tatoo tatoos tatto tattos tatt tatts tat tats rtat tatuaje tatuajes "
              "tatuado tatuada tatuados tatuadas tatu")  # fmt: skip
DETERMINERS = _set("a an the his her their its one two both each either un una uno unos unas el la los las su sus")
CONJUNCTIONS = _set("and y e or o plus also ademas tambien")
OF = _set("of de del")
WITH = _set("with w con")
LOCATIVES = _set(
    "on in at across over above below under beneath underneath behind near around between along down to onto from "
    "covering covers encircling toward towards by beside "
    "en sobre bajo debajo abajo arriba encima detras junto cerca alrededor entre hasta desde hacia al por dentro"
)
"""Prepositions that may lead to a place."""

SAYING = _set("says say said saying reads read reading inscribed spelling spells stating states decia diciendo decir")
"""What follows one of these is lettering."""

MARKS = _phrases(
    "scar, scarring, scarred, piercing, pierced ear, ear pierced, ears are pierced, ear is pierced, is pierced, "
    "are pierced, birthmark, birth mark, beauty mark, stretch mark, burn mark, track mark, mole, freckle, "
    "discoloration, amputation, amputated, fracture, fractured, implant, acne, wart, cyst, "
    "cicatriz, cicatrices, lunar, perforacion, perforaciones, verruga, peca, estria, amputacion, fractura, quemadura, "
    "no tattoo, no tatoo, no tatto, no tat, no known tattoo, no visible tattoo, no other tattoo, no obvious tattoo, "
    "not have any tattoo, not have tattoo, without tattoo, negative for tattoo, not tattooed, "
    "sin tatuaje, no presenta, no tiene, no tenia, no cuenta con, no se observa, no se observan, no se aprecia, "
    "no se aprecian, ningun tatuaje"
)
"""A place that is given with one of these is not the place of a tattoo."""

FILLER_PHRASES = _phrases(
    "see image, see photo, see picture, see attached, made out, make out, make it out, as well as, next to, "
    "al parecer, a lo largo, se cuenta, cuenta con, se trata, sin dato, sin sena, senas particulares, tres tercios, "
    "sin novedad, old school"
)

ENGLISH = _set(
    """
    about according additional additionally adjacent after again against all almost also although am among amount
    another any anywhere apparent apparently appear appearance appeared appearing appears applicable approx
    approximate approximately are as ascertain assorted attached attachment available be because been before being
    believe believed bearing body but called can cannot cant case centimeter centimeters certain character characters
    clear cm color coloring colors colour colours come comes coming completely composed condition confirm consist
    consisting consists contain containing contains could cover covered currently darkly deceased decedent
    decomposed decomposition depict depicted depicting depiction depicts describe described description
    descriptions design designs detail detailed details determine determined did different difficult dimension
    directly discern discernible distinct distinctive distinguishing do does done drawing drawn due during either else
    elsewhere etc exact exactly exam examination extend extended extending extends extensive family featuring few
    figure figures file first followed following font for form found four further get given go goes going got had has
    have having he held hers high him holding horizontal horizontally how however i identifiable identified if
    illegible image images inch inches include included includes including indecipherable indeterminate
    indiscernible indistinct indistinguishable info information ink inked into is it item just kind know known
    last least legible length less lies light like likely listed located location locations long look looked looking
    looks lot made many mark marking markings marks may maybe measure measures measuring medium might mm more most
    mostly much multiple my na ncic nearly negative next nil no non none nonspecific nor not noted nothing null numerous
    obscured observed off old older only or order other others our out overall partial partially parts partly per
    perhaps person photo photograph photographs photos pic pics pictorial picture pictured pictures piece pieces
    place placed please portion positioned possible possibly present previous probable probably professional provided
    readable recognizable record recorded refer remains report reported reportedly represent representing
    resemble resembles resembling s said same second see seem seems seen several shaded shading shape shaped she
    should show showing shown shows similar simple single size sized skin slightly so solid some something sometime
    somewhere sort source specific specified stated still style styled stylized subject such sure surrounded
    surrounding surrounds t than that them then there these they thing think this those though through times together
    too topped total type types unable uncertain unclear undescribed undetermined unidentifiable unidentified
    unintelligible unk unknown unreadable unrecognizable unspecified unsure up uploaded upon variety various vertical
    vertically very victim visible was way we wearing well were what when where whether which while who whose wide
    will within without would x yes
    background barely facing filled full good missing section sleeve straight tall time use wear
    close corner diameter follows notable pending printed raised thru
    son sons daughter daughters mothers fathers wife husband childrens children kids boyfriend girlfriend brother
    sister ex friend friends
    """
)
SPANISH = _set(
    """
    abarca abarcando acompanado acompanada adentro ahi algo algun alguna algunas alguno algunos ancho aparente
    aparentemente aplica aprecia aprecian aprox aproximada aproximadamente aproximadas aproximado asi aun bien
    caracteristica caracteristicas casi centimetro centimetros cms color como completa completo compuesta compuesto
    conoce consiste contiene cual cuales cubre cubriendo cuenta cuerpo dato datos desconoce desconocen desconocida
    desconocido descripcion describe diametro dibujo dibujos diferentes dimension dimensiones diseno disenos distingue
    diversas diversos donde ella ellos encuentra enmedio era eran es esa ese especifica especificado especificar esta
    estaba estan este estilo exactamente extension figura figuras forma formando formas fue fuera ha habia hace hay
    hecha hecho identificable ignora ignorado igual ilegible ilegibles imagen imagenes indeterminable indeterminada
    indeterminado indistinguible informacion irreconocible irreconocibles junta justo lados largo le legible legibles
    les lleva lo localiza localizada localizadas localizado localizados longitud lugar mas me medidas menciona mi mide
    misma mismo mucha muchas mucho muchos multiples muy nada negativo ni ningun ninguna ninguno nos observa observan
    otras otros para parece parecer parecia parecida parecido pareciera particular particulares pero piel posible
    posiblemente presenta presentan probable probablemente puede pura puras puro que quien reconocible recuerda
    recuerdan refiere referido relleno reportante respectivamente sabe saben se segun sena senas ser si simula sin solo
    sombra sombras sombreado son tal tamano tenia tiene tienen tinta tintas tipo toda todas todo todos tono tonos trae
    traia ubicacion ubicada ubicado valorable varias varios ve vez visible visibles ya
    ingles espanol
    hijo hija hijos hijas esposa esposo novia novio hermano hermana abuela abuelo sobrino sobrina
    """
)
FILLERS = ENGLISH | SPANISH | DETERMINERS | CONJUNCTIONS | OF | WITH | LOCATIVES

SPANISH_GRAMMAR = _set("de del el la los las un una con en y que su al por para tatuaje tatuajes lado") | SPANISH
ENGLISH_GRAMMAR = _set("the of on with and his her in an tattoo tattoos left right has at to") | ENGLISH
"""A text is taken for the language of which it has more of these words."""
