## The frame of each page

report-running-head = Caso: { $case }  ·  { $title }
report-printed = Impreso por { $author } el { $time } con inkmatch { $version }
report-page = página { $page } de { $pages }
report-unprintable = Los caracteres que aparecen como [U+...] no tienen tipografía en esta máquina; se imprimen si se instalan las fuentes Noto.
report-give-one = indique una búsqueda guardada o dos registros
    .command = dé el número de la búsqueda, o --pair A B
report-case-with-pair = una búsqueda guardada ya tiene su caso
    .command = --case se usa con --pair
report-written = Se escribió { $path }

## Labels

report-case = Caso
report-subject = Registro
report-collection = Colección
report-status = Estado
report-closed = Registro cerrado
report-place = Ubicación
report-description = Descripción
report-lettering = Leyenda
report-photo = Foto
report-sketch = Dibujo
report-face-sketch = Retrato hablado
report-given-sex = Sexo
report-given-age = Edad
report-given-last-seen = Última vez visto
report-given-found = Hallazgo
report-points = Puntos
report-strength = Fuerza
report-strength-strong = fuerte
report-strength-possible = posible
report-strength-weak = débil

## Evidence, opinions and decisions

report-agrees = Coincide
report-differs = Difiere
report-matched-points = { $count } puntos de detalle coinciden entre las fotos{ $mirrored ->
        [yes] , con una de ellas en espejo
       *[no] {""}
    }
report-lettering-read = Leyenda leída por la máquina: “{ $text }”
report-legend = Las líneas unen los detalles que coinciden. En la tercera imagen una foto se ajusta sobre la otra: los trazos comunes van en negro sobre verde; los que solo están en { $first }, en naranja; y los que solo están en { $second }, en azul.
report-opinion = Opinión
report-opinions = Opiniones
report-opinion-by = { $verdict }, en opinión de { $author }, el { $time }
report-verdict-supported = Respaldado
report-verdict-excluded = Excluido
report-verdict-inconclusive = No concluyente
report-aids = Ayudas de lectura utilizadas: { $aids }
report-withheld = { $count ->
        [one] Se reserva una opinión
       *[other] Se reservan { $count } opiniones
    } a quien imprimió esto, para que la revisión siga siendo ciega. Un perito que ya dio su opinión puede imprimirlas todas.
report-decision = Decisión
report-decided-by = { $state }, por decisión de { $author }, el { $time }
report-state-open = Abierto
report-state-set-aside = Archivado
report-state-excluded = Excluido
report-state-identified = Identificado

## The report of a search

report-search-title = Búsqueda { $number }: pistas por revisar, nunca identificaciones
report-search-heading = Informe de búsqueda de tatuajes
report-searched = Búsqueda
report-when-by = { $time }, por { $author }
report-searched-for = Para el registro
report-own-record = Se buscó con los tatuajes de ese registro.
report-gallery = Galería
report-tattoos-searched = { $count ->
        [one] Se buscó en 1 tatuaje
       *[other] Se buscó entre { $count } tatuajes
    }
report-filters = Filtros
report-only-collection = Solo la colección { $name }
report-left-out = Sin el registro { $name }
report-result = Resultado
report-probe = Con qué se buscó
report-probe-tattoo = Tatuaje { $number } de la búsqueda
report-file-erased = Este archivo fue borrado.
report-searched-part = Parte buscada
report-searched-box = { $source ->
        [none] La foto completa, pues no se detectó ningún tatuaje
        [given] El recuadro { $box }, indicado
       *[detected] El recuadro { $box }, detectado
    }. Calidad: { $quality }
report-candidates = Candidatos
report-rank = N.º
report-marks = Estado y revisión
report-candidate-erased = (borrado)
report-candidate-withheld = (reservado)
report-photo-box = { $name }, recuadro { $box }
report-further = Otro tatuaje
report-on-strength = Sobre su fuerza
report-no-photos-compared = No es fuerte, sean cuales sean sus puntos: solo la comparación de dos fotos puede serlo.
report-photos-too-few = No es fuerte: las fotos por sí solas dan { $points } puntos, y para ser fuerte deben dar { $needed }.
report-too-little-detail = No es fuerte, pese a sus puntos: coincidió muy poco del detalle fino de la tinta.
report-method = Método
report-thresholds = Umbrales
report-photo-thresholds = Se aplican solo a los puntos de las fotos, no al total del candidato: { $strong } para fuerte y { $possible } para posible. El resto de la evidencia ordena la lista y puede hacer posible a un candidato.
report-models = Modelos

## The report on a pair

report-pair-title = Comparación de { $a } y { $b }
report-pair-heading = Informe de comparación de tatuajes
report-no-case = no indicado
report-another-subject = [otro registro]
report-record = Registro { $side }
report-record-is = { $name }, de la colección { $collection }{ $status ->
        [closed] {" "}(registro cerrado)
       *[open] {""}
    }
report-merged = También registrado como { $names }
report-summary = Resumen
report-comparison = Comparación automática
report-means-strong = Pista fuerte: las fotos de ambos registros muestran el mismo diseño, hasta en su detalle fino. Por sí sola no es una identificación.
report-means-possible = Pista posible: los registros se parecen lo bastante para que un perito los revise. Un parecido así también se da por azar, y no es una identificación.
report-means-weak = Pista débil: los registros no se parecen más de lo que cabe esperar por azar. Eso no excluye a nadie.
report-no-lead = Ninguna búsqueda ni cruce señala actualmente estos dos registros como pista. Eso no excluye a nadie.
report-lapsed = La pista dejó de estar vigente, porque se cerró un registro o cambió su evidencia.
report-returned = La pista volvió a abrirse, porque su evidencia aumentó después de esa decisión.
report-discrepancies = Discrepancias
report-no-discrepancies = No se encontró ninguna en lo que ambos registros indican.
report-no-opinions = Ningún perito ha dado su opinión.
report-no-decision = No se ha tomado ninguna.
report-table = Coincidencias y discrepancias
report-table-note = Los resultados de esta tabla son del programa. Un tatuaje que solo consta en un registro no es una discrepancia: pudo quedar oculto, olvidarse o hacerse después. “1 tatuaje de cada N” estima qué tan común es un rasgo en los padrones; no es la probabilidad de que se trate de personas distintas.
report-finding = Resultado
report-finding-agrees = COINCIDE
report-finding-partly = COINCIDE EN PARTE
report-finding-differs = DISCREPANCIA
report-finding-possible = COMPATIBLE
report-finding-unsettled = A JUICIO DEL PERITO
report-finding-unstated = No se puede comparar
report-finding-alone = Sin emparejar
report-places-differ = La ubicación difiere: “{ $a }” frente a “{ $b }”
report-only-in = Solo { $side } menciona “{ $text }”
report-verdicts-note = Cada perito indica si los tatuajes respaldan que ambos registros son una misma persona, si lo excluyen o si no son concluyentes.
report-sex-female = Femenino
report-sex-male = Masculino
report-age-gap = { $years ->
        [one] 1 año
       *[other] { $years } años
    } de diferencia. La edad de un cuerpo es estimada, y un reporte da la edad que tenía la persona al desaparecer.
report-dates = Fechas
report-last-seen-on = Última vez visto: { $date }
report-found-on = Hallazgo: { $date }
report-found-before-seen = El cuerpo se halló antes de que la persona fuera vista por última vez.
report-tattoo = Tatuaje { $number }
report-place-is = Ubicación: { $place }
report-lettering-is = Leyenda: “{ $text }”
report-pictured = (véase su imagen)
report-given-in-search = (según se indicó en la búsqueda)
report-left-record = (ya no consta en el registro)
report-pictures = Imágenes
report-pictures-of = Imágenes del tatuaje { $number }
report-other-pictures = Otras imágenes
report-tattoo-of = Tatuaje { $number }, registro { $side }
report-review = Opiniones de los peritos y decisión
report-earlier-decision = Decisión anterior
report-other-entries = Otros datos de los registros
report-as-written = Tatuajes, tal como se escribió
report-sources = Datos técnicos
report-references = En la bitácora
report-signatures = Firmas
report-signer-first = Perito
report-signer-second = Segundo perito
report-signer-head = Titular del área
report-name = Nombre
report-signature = Firma
report-date = Fecha

## Limits

report-limits = Limitaciones
report-limit-leads = El programa da pistas, nunca identificaciones. Solo una persona puede decidir sobre una identidad, con otras pruebas como huellas, dentadura o ADN. Los puntos ordenan a los candidatos; no son probabilidades.
report-limit-design = Fuerte significa que dos fotos muestran el mismo diseño, y dos personas pueden llevar el mismo.
report-limit-words = Las palabras, los dibujos y la ubicación en el cuerpo no confirman ni excluyen a nadie. Cada quien describe un mismo tatuaje de otro modo, y es común confundir izquierda y derecha.
report-limit-absence = Un resultado débil o ausente no excluye a nadie. Es frecuente que un mismo tatuaje no se reconozca en una foto deficiente, desde otro ángulo, o en piel descompuesta, quemada o envejecida.
report-limit-thresholds = Los umbrales buscan que una persona equivocada aparezca como fuerte a lo sumo en 1 de cada { $strong } búsquedas, y como posible en 1 de cada { $possible }. Son metas, no tasas de error medidas. Salvo que este laboratorio haya calibrado su galería, los umbrales se ajustaron con fotos públicas de personas vivas, y aquí los errores pueden ser más frecuentes.
report-limit-searched = La búsqueda abarcó los registros que la galería tenía en ese momento y que pasaron sus filtros.
report-limit-records = Los registros se muestran como estaban al imprimir. El sexo, la edad y las fechas son los que indican sus fuentes; el programa no deduce ninguno.
