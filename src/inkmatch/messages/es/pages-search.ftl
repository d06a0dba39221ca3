pages-aids-title = Ayudas para tinta tenue
pages-aids-all-colours = Todos los colores
pages-aids-red = Canal rojo
pages-aids-green = Canal verde
pages-aids-blue = Canal azul
pages-aids-channel = Canal de color
pages-aids-contrast = Contraste
pages-aids-brightness = Brillo
pages-aids-reset = Como se fotografió

pages-body-front = Frente
pages-body-back = Espalda
pages-body-left = izq.
pages-body-right = der.
pages-body-hint = Marque cada lugar donde pueda estar.

pages-boxes-add = Añadir recuadro
pages-boxes-remove = Quitar recuadro
pages-boxes-box = Recuadro { $corners }
pages-boxes-hint = Arrastre para mover, ajustar o trazar un recuadro. Las flechas lo mueven, Mayús lo ajusta y Supr lo quita.
pages-boxes-photo = La foto y sus recuadros

pages-compare-blend = Intensidad de la superposición
pages-compare-keys = Rueda o + − para acercar · arrastre o W A S D para mover · 0 para reiniciar
pages-compare-line-art = Trazo
pages-compare-overlay = Superponer
pages-compare-point = Punto { $number }, confianza { $confidence }
pages-compare-points = Puntos coincidentes
pages-compare-turned = Girar para igualar
pages-compare-zoom-in = Acercar
pages-compare-zoom-out = Alejar
pages-compare-all = Todos los candidatos
pages-compare-candidate = Candidato { $rank } de { $count }
pages-compare-hidden = Este candidato no se puede mostrar.
pages-compare-open-lead = Abrir ambos registros
pages-compare-others = Otros tatuajes de este registro
pages-compare-pair = Par { $number }
pages-compare-pair-points = Puntos de este par
pages-compare-title = Comparación

pages-evidence-agreed = En qué coinciden
pages-evidence-differed = En qué difieren
pages-evidence-chart = Puntos por tipo de indicio
pages-evidence-matched =
    { $count ->
        [one] Un punto coincidente en la tinta
       *[other] { $count } puntos coincidentes en la tinta
    }
pages-evidence-mirrored = en espejo
pages-evidence-read = Leyenda leída automáticamente: { $text }
pages-evidence-transcribed = Leyenda transcrita: { $text }
pages-evidence-adequate = adecuada
pages-evidence-quality = Calidad { $score }: { $faults }
pages-evidence-title = Indicios

pages-photos-drop = Arrastre, pegue o elija fotos
pages-photos-finding = Buscando tatuajes
pages-photos-numbered = Foto { $number }
pages-photos-unread = No se pudo leer esta foto.
pages-photos-pages = Este archivo tiene { $count } páginas y se muestra la primera. Los tatuajes de cada página se detectan automáticamente.
pages-photos-also-held = { $photo } también está en el registro { $subject }.

pages-search-add-tattoo = Añadir otro tatuaje
pages-search-remove-tattoo = Quitar este tatuaje
pages-search-ask-motif = ¿Qué figura tenía?
pages-search-ask-colours = ¿De qué colores era?
pages-search-ask-around = ¿Había algo alrededor?
pages-search-cleared = El formulario quedó vacío.
pages-search-description-hint = En español o en inglés.
pages-search-lettering-hint = Un nombre, una palabra o una fecha, aunque sea en parte.
pages-search-go = Buscar
pages-search-interview = Entrevistar a un testigo
pages-search-interview-hint = Use sus propias palabras. Luego pregunte por las letras y el lugar.
pages-search-intro = Indique lo que se sepa de cada tatuaje. Basta con un solo tipo de indicio.
pages-search-limited = Esta búsqueda se limita a una parte de la galería.
pages-search-paper-sketch = Dibujo en papel
pages-search-person = Sexo, edad y fechas
pages-search-person-hint = Un conflicto con un registro se señala y resta puntos. Nunca elimina a un candidato.
pages-search-place = Lugar del cuerpo
pages-search-two-sketches = Use el área de dibujo o un dibujo en papel, no ambos.
pages-search-whole = No hay recuadro, así que se buscará con la foto completa. Trace uno alrededor del tatuaje.
pages-search-words = Palabras
pages-search-subject = Para el registro
pages-search-subject-example = Su folio, si lo tiene
pages-search-subject-hint = Los candidatos fuertes y posibles pasan a ser pistas de ese registro. Si no hay otros indicios, se busca con sus propios tatuajes.

pages-sketch-clear = Limpiar
pages-sketch-colour = Color del trazo
pages-sketch-pad = Área de dibujo

pages-cases-erase = Borrar caso
pages-cases-erase-means = Esto borra el caso completo, con todas sus búsquedas, sus archivos y las opiniones sobre ellas. No se puede deshacer.
pages-cases-for = Para { $subject }
pages-cases-found = Primer candidato
pages-cases-intro = Todas las búsquedas guardadas, de la más reciente a la más antigua.
pages-cases-none = Aún no hay búsquedas guardadas.
pages-cases-part = Parte de la referencia
pages-cases-searched = Se buscó con

pages-results-all-of-case = Todas las búsquedas de este caso
pages-results-asked = Se buscó con
pages-results-change = Cambiar y volver a buscar
pages-results-erased = Este candidato se borró o está fuera de sus colecciones.
pages-results-in-collection = la colección { $collection }
pages-results-limited = Solo se buscó en una parte de la galería: { $limits }. No se podía encontrar a nadie fuera de ella.
pages-results-no-pictures = No hay imágenes que mostrar.
pages-results-none = Sin candidatos
pages-results-own-tattoos = Los tatuajes del propio registro.
pages-results-report = Informe (PDF)
pages-results-searched =
    { $count ->
        [one] 1 tatuaje revisado
       *[other] { $count } tatuajes revisados
    }
pages-results-without = sin { $subjects }
