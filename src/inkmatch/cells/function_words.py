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
    "port wine stain, "
    "scar, scarring, scarred, piercing, pierced ear, ear pierced, ears are pierced, ear is pierced, is pierced, are "
    "pierced, birthmark, birth mark, beauty mark, stretch mark, burn mark, track mark, mole, freckle, discoloration, "
    "amputation, amputated, fracture, fractured, implant, acne, wart, cyst, chicken pox, wound, gunshot, surgery, "
    "incision, burn, denture, pierced nose, pierced navel, pierced tongue, pierced lip, cicatriz, cicatrices, lunar, "
    "perforacion, perforaciones, verruga, peca, estria, amputacion, fractura, quemadura, no tattoo, no tatoo, no "
    "tatto, no tat, no known tattoo, no visible tattoo, no other tattoo, no obvious tattoo, not have any tattoo, not "
    "have tattoo, without tattoo, negative for tattoo, not tattooed, sin tatuaje, no presenta, no tiene, no tenia, no"
    " cuenta con, no se observa, no se observan, no se aprecia, no se aprecian, ningun tatuaje"
)
"""A place that is given with one of these is not the place of a tattoo."""

FILLER_PHRASES = _phrases(
    "see image, see photo, see picture, see attached, images page, made out, make out, make it out, as well as, next "
    "to, al parecer, a lo largo, se cuenta, cuenta con, se trata, sin dato, sin sena, senas particulares, tres "
    "tercios, sin novedad, old school"
)

ENGLISH = _set(
    """
    able about according additional additionally adjacent after again against all almost also although am among amount
    another any anywhere apparent apparently appear appearance appeared appearing appears applicable approx approximate
    approximately are as ascertain assorted attached attachment autopsy available away background barely be bearing
    because been before being believe believed body boyfriend brother but called can cannot cant capital case centered
    centimeter centimeters certain character characters children childrens clear close cm color coloring colors colour
    colours come comes coming completely composed condition confirm confirmed consist consisting consists contain
    containing contains corner could cover covered currently darkly daughter daughters deceased decedent decomposed
    decomposition depict depicted depicting depiction depicts describe described description descriptions design designs
    detail detailed details determine determined diameter did different difficult dimension direction directly discern
    discernible display distinct distinctive distinguishing do does done downward drawing drawn due during either else
    elsewhere encircled end ends etc ex exact exactly exam examination except extend extended extending extends
    extensive facing family fathers featuring few figure figures file filled fine first followed following follows font
    for form forthcoming found four friend friends full further get girlfriend given go goes going good got group had
    hard has have having he held hers high him holding horizontal horizontally how however husband i identifiable
    identified if illegible image images inch inches include included includes including indecipherable indescribable
    indeterminate indicates indiscernible indistinct indistinguishable info information ink inked intelligible into is
    it item just kids kind know known last least legible length less lies light like likely listed located location
    locations long look looked looking looks lot made main mainly many mark marking markings marks may maybe meaning
    measure measures measuring medium might missing mm more most mostly mothers much multiple my na ncic nearly negative
    next nil no non none nonspecific nor not notable noted nothing null numerous object obscured observable observed off
    old older only or order original other others our out overall page partial partially partly parts pending per
    perhaps person photo photograph photographs photos pic pics pictorial picture pictured pictures piece pieces place
    placed plain please portion position positioned poss possible possibly potentially present previous printed probable
    probably professional prominent provided raised readable recognizable record recorded refer reference remaining
    remains remnants report reported reportedly represent representing resemble resembles resembling review roughly s
    said same second section see seem seems seen segment series several shaded shading shape shaped shapes she should
    show showing shown shows significant similar simple single sister size sized skin sleeve slightly so solid some
    something sometime somewhere son sons sort source specific specifically specified stated still straight style styled
    stylized subject such sure surgical surrounded surrounding surrounds t tall tbd tell than that them then there these
    they thing think this those though through thru time times together too topped total type types unable uncertain
    unclear undecipherable undescribed undetermined undiscernable undiscernible undocumented unidentifiable unidentified
    unintelligible unique unk unknown unreadable unrecognizable unspecified unsure up uploaded upon upward use variety
    various vertical vertically very victim view visible was way we wear wearing wears well were what when where whether
    which while who whose wide wife will within without would x xx xxx xxxx yes
    """
)
SPANISH = _set(
    """
    abarca abarcando abuela abuelo acompanada acompanado adentro ahi algo algun alguna algunas alguno algunos alusiva
    alusivo ancho anexo aparente aparentemente aplica aprecia aprecian aprox aproximada aproximadamente aproximadas
    aproximado asi aun bien caracteristica caracteristicas casi centimetro centimetros cms color como completa completo
    compuesta compuesto conoce consiste contiene cual cuales cubierta cubierto cubre cubriendo cuenta cuerpo dato datos
    desconoce desconocen desconocida desconocido describe descripcion diametro dibujada dibujado dibujo dibujos dictamen
    diferentes dimension dimensiones diseno disenos distingue distintas distintos diversas diversos donde ella ellos
    encuentra enmedio era eran es esa ese espanol especifica especificado especificados especificar esposa esposo esta
    estaba estan este estilo exactamente expediente extension ficha figura figuras forma formando formas foto fotografia
    fotografias fotos fue fuera grabada grabado ha habia hace hay hecha hecho hermana hermano hija hijas hijo hijos
    identificable ignora ignorado igual ilegible ilegibles imagen imagenes indeterminable indeterminada indeterminado
    indistinguible informacion ingles irreconocible irreconocibles junta justo lados largo le legible legibles les llena
    lleno lleva lo localiza localizada localizadas localizado localizados longitud lugar mas me medidas menciona mi mide
    misma mismo mucha muchas mucho muchos multiples muy nada negativo ni ningun ninguna ninguno nos novia novio observa
    observaciones observan orientacion otras otros para parece parecer parecia parecida parecido pareciera particular
    particulares particularidad pendiente pero piel pintada pintado plasmada plasmado posible posiblemente presenta
    presentan probable probablemente puede puesta puesto pura puras puro que quien reconocible recuerda recuerdan
    referido referidos refiere refirio relleno reportante representa representando reservado respectivamente sabe saben
    se segun sena senas ser si simula sin sobrina sobrino solo sombra sombras sombreado son tal tamano tenia tiempo
    tiene tienen tinta tintas tipo toda todas todo todos tono tonos trae traia ubicacion ubicada ubicado valorable
    varias varios ve ver vez visible visibles ya
    """
)
FILLERS = ENGLISH | SPANISH | DETERMINERS | CONJUNCTIONS | OF | WITH | LOCATIVES

SPANISH_GRAMMAR = _set("de del el la los las un una con en y que su al por para tatuaje tatuajes lado") | SPANISH
ENGLISH_GRAMMAR = _set("the of on with and his her in an tattoo tattoos left right has at to") | ENGLISH
"""A text is taken for the language of which it has more of these words."""
