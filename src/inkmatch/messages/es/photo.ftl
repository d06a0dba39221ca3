photo-held-overlay = Una marca de agua, un sello, un estampado o un letrero coincide en ambas fotos. No es tinta sobre piel, así que no suma puntos.
photo-held-recurring = No se califica como fuerte: la parte que coincide aparece sin cambios en fotos de otros registros, como ocurre con un logotipo o un objeto fijo de la sala.
photo-held-no-skin = No se califica como fuerte: en ninguna de las dos fotos se encontró tinta sobre piel. Si alguna la muestra, trace un recuadro alrededor del tatuaje.
photo-held-no-box = No se califica como fuerte: la foto del candidato no tiene un recuadro alrededor de un tatuaje. Si muestra alguno, trace el recuadro.
photo-held-ruled-out = Se califica como débil: una persona indicó que la foto del candidato no muestra ningún tatuaje.
photo-held-repeating = No se califica como fuerte: el patrón se repite, como las rayas o las letras de una misma tipografía, y solo coincide una parte.
photo-held-little-detail = No se califica como fuerte: los contornos se parecen, pero coincide muy poco detalle fino. Una foto más cercana o más nítida lo aclararía.

photo-probe = Consulta
photo-candidate = Candidato
photo-aligned = Alineadas: verde donde coinciden
photo-bad-picture-path = { $path } debe terminar en .png o .jpg y no ser ninguna de las dos fotos

photo-quality-adequate = adecuada
photo-quality-small = pequeña
photo-quality-blurred = borrosa
photo-quality-glare = con reflejos
photo-quality-dark-or-faint = oscura o tenue
photo-quality-little-ink-visible = poca tinta visible
photo-quality-list = { $first }, { $rest }

photo-task-detecting = Detectando de nuevo los tatuajes
photo-task-describing = Describiendo tatuajes
photo-task-lettering = Leyendo leyendas
photo-task-faces = Describiendo rostros
photo-other-models = las características de la galería se calcularon con { $stored }, pero los modelos instalados son { $current }
    .command = ejecute `inkmatch reindex { $gallery }`
    .page = pida a un administrador que la reindexe
photo-damaged-originals = { $count ->
    [one] se omitió una foto
   *[other] se omitieron { $count } fotos, y esta es la primera
  }: { $first }
