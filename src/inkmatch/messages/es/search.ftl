search-note-leads-only = Los candidatos son pistas que un perito debe revisar, nunca identificaciones. Las puntuaciones son puntos, no probabilidades.
search-note-same-design = Fuerte significa el mismo diseño, que dos personas pueden compartir.
search-note-no-strong = No hay ningún candidato fuerte. Esto no excluye a nadie: el tatuaje puede faltar en la galería o verse desde otro lado.
search-note-poor-photo = La foto es deficiente, por lo que no puede confirmar ni excluir a nadie.
search-note-no-photo = Las palabras, los bocetos y las ubicaciones no pueden confirmar ni excluir a nadie.
search-note-searched-whole = No se detectó ningún tatuaje en una foto de la consulta, así que se buscó entera. Marque un recuadro si lo hay.
search-note-partly-read = No se han leído las leyendas o las descripciones de toda la galería.
    .command = `inkmatch reindex` lo completa.
    .page = Un administrador puede completarlo al reindexar.
search-note-paper-method = Este es el método de un artículo, tal como se publicó. No tiene umbrales, así que todo candidato se considera débil.
search-note-nothing-searched = Ningún registro se pudo comparar con esta evidencia.

search-held-places = Solo coinciden las ubicaciones, lo cual no basta para una pista.
search-held-far-behind = Otro candidato concuerda mucho mejor con esta evidencia.

search-part-photo = foto
search-part-sketch = boceto
search-part-face = rostro
search-part-location = ubicación
search-part-lettering = leyenda
search-part-entered-description = palabras contra palabras
search-part-description = palabras contra la foto
search-part-photo-against-description = foto contra las palabras
search-part-look-of-the-lettering = aspecto de la leyenda
search-part-further-tattoos = otros tatuajes
search-part-chance = margen por otros tatuajes
search-part-conflicts = discrepancias
search-part-no-tattoo-detected = no se detectó tatuaje

search-kind-motif = figura
search-kind-lettering = leyenda
search-kind-word = palabra
search-kind-colour = color
search-kind-place = ubicación
search-kind-side = lado
search-agreed-equal = { $kind } “{ $probe }” coincide (1 tatuaje de cada { $one_in })
search-agreed-same = { $kind } “{ $probe }” coincide con “{ $record }” (1 tatuaje de cada { $one_in })
search-agreed-spelling = { $kind } “{ $probe }” se escribe casi como “{ $record }” (1 tatuaje de cada { $one_in })
search-agreed-kind = { $kind } “{ $probe }” es compatible con “{ $record }” (1 tatuaje de cada { $one_in })
search-agreed-related = { $kind } “{ $probe }” se acerca a “{ $record }” (1 tatuaje de cada { $one_in })
search-agreed-part = la parte del cuerpo coincide, salvo por el lado (1 tatuaje de cada { $one_in })
search-agreed-side = el lado coincide
search-differed = { $kind } difiere: “{ $probe }” frente a “{ $record }”
search-only-probe = { $kind } solo en la consulta: “{ $probe }”
search-only-record = { $kind } solo en el candidato: “{ $record }”

search-sex-female = mujer
search-sex-male = hombre
search-last-seen = visto por última vez el { $day }
search-found = hallado el { $day }
search-conflict-sex = otro sexo: { $probe } frente a { $record }
search-conflict-age = edades muy distintas: { $probe } frente a { $record }
search-conflict-date = hallazgo anterior a la desaparición: { $probe } frente a { $record }

search-no-strokes = no se distinguen trazos en este boceto; dibuje más oscuro o ilumínelo de forma pareja
search-no-face = no se encontró ningún rostro; el boceto debe mostrar un rostro derecho y de frente
search-no-faces = no hay rostros con los cuales comparar el retrato hablado
    .command = registre fotos de rostros con --faces
    .page = primero registre fotos como rostros
search-faces-unread = no hay rostros con los cuales comparar el retrato hablado
    .command = ejecute `inkmatch reindex`
    .page = pida a un administrador que reindexe la galería
search-no-column = ningún registro tiene la columna “{ $name }”; hay: { $names }
search-no-collection = no existe la colección “{ $name }”; la galería tiene: { $names }
search-bad-range = “{ $value }” no es un intervalo para { $name }; escríbalo como 20..35 o 2019-06-01..2020, con el menor primero
search-cross-matching = Cruzando padrones
search-calibrating-photos = Buscando con los tatuajes registrados
search-calibrating-words = Buscando con las descripciones registradas

search-header = Lugar, Registro, Foto, Recuadro, Puntos, Fuerza, Evidencia
search-probe-photo = Foto { $number } de la consulta, recuadro { $box }: calidad { $quality } ({ $reasons })
search-searched = Se buscó entre { $count } tatuajes.
search-unread = A la lectura de { $kind ->
        [lettering] leyendas
       *[words] descripciones
    } le faltan { $count } tatuajes.
search-saved = Se guardó como la búsqueda { $number }.
search-matched-points = puntos coincidentes
search-mirrored = en espejo
search-lettering-read = lectura automática
search-lettering-entered = transcrito
search-not-excluded = Una persona ausente o débil en esta lista no queda descartada.
search-bad-suffix = { $path } debe terminar en .jsonl, .csv o .xlsx
search-out-is-source = la salida es la propia tabla de consultas; indique otro archivo
search-no-folder = no existe la carpeta { $path }
search-refused = Se rechazó { $name }: { $cause }
search-wrote = Se escribió { $path }
search-wrote-batch = Se escribieron { $done } de { $total } búsquedas en { $path }
search-wrote-pairs = Se escribieron { $count } pares en { $path }; { $strong } son fuertes y { $possible } posibles

search-too-few-to-calibrate = la calibración requiere tatuajes fotografiados o descritos de al menos { $fewest } registros
search-calibrated-photos = { $strength } desde { $level } puntos: lo alcanzan { $alarms } de { $wrong } búsquedas de alguien ausente; no lo alcanzan { $missed } de { $right } coincidencias verdaderas
search-calibrated-words = { $kind ->
        [description] Palabras contra fotos
       *[words] Palabras contra palabras
    }: posible desde { $level } puntos entre { $tattoos } tatuajes; lo alcanzaría una de cada diez de { $searches } búsquedas de alguien ausente
search-suspects = Revise si son una misma persona o un mismo diseño: { $first }, { $second }
search-no-plot = Ningún registro tiene dos fotos, así que no se pueden graficar las omisiones
search-no-value = “{ $text }” debe escribirse como NOMBRE=VALOR
search-reading-descriptions = Leyendo descripciones

search-demo-folder = { $path } contiene otros archivos; indique una carpeta nueva
search-demo-probe = Consulta (sintética)
search-demo-candidate = Candidato 1 (sintético)
search-demo-photo = Estos tatuajes son sintéticos. Se busca con { $path }, una foto girada y más oscura del dragón:
search-demo-drawn = La coincidencia está dibujada en { $path }.
search-demo-registers = Dos padrones inventados, solo con palabras, dan estas pistas. Todos los pares están en { $path }.
search-demo-lead = { $probe } y { $subject }: posible, { $points } puntos
search-demo-serve = Para abrir la mesa de trabajo con esta galería:
