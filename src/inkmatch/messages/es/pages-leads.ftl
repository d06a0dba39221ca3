pages-decision-title = Decisión
pages-decision-change = Cambiar la decisión
pages-decision-make = Decidir
pages-decision-none = No se ha decidido nada.
pages-decision-on = Decidir sobre { $a } y { $b }
pages-decision-identified = Identificación
pages-decision-identified-means = Son la misma persona, según el conjunto de las pruebas.
pages-decision-excluded = Exclusión
pages-decision-excluded-means = Son dos personas. La pista nunca vuelve por sí sola.
pages-decision-set-aside = Archivar
pages-decision-set-aside-means = No amerita seguirse por ahora. Vuelve si sus indicios aumentan.
pages-decision-open = Reabrir
pages-decision-open-means = Ponerla entre las pistas abiertas.
pages-decision-reason = Motivo
pages-decision-record = Registrar decisión
pages-decision-recorded = La decisión quedó registrada.
pages-decision-undoable = Una decisión se puede cambiar después. Todas quedan en el historial.
pages-decision-undone = Se deshizo la última decisión.

pages-inbox-open = Abiertas
pages-inbox-set-aside = Archivadas
pages-inbox-excluded = Excluidas
pages-inbox-identified = Identificadas
pages-inbox-lapsed = Sin vigencia
pages-inbox-any-strength = Cualquiera
pages-inbox-empty = No hay pistas abiertas. Un cruce permanente entre dos colecciones deja aquí las nuevas por sí solo.
pages-inbox-set-up = Ir a Cruces
pages-inbox-states = Pistas por estado
pages-inbox-totals = Fuertes: { $strong } · Posibles: { $possible }

pages-lead-as-it-is = Verlos como están ahora
pages-lead-as-it-was = Sobre qué se emitió
pages-lead-caution = Una pista es un par que un perito debe revisar, nunca una identificación. Los puntos no son probabilidades, y dos personas pueden compartir un diseño.
pages-lead-download = Descargar PDF
pages-lead-earlier = Estos son los registros como estaban cuando se emitió esa opinión.
pages-lead-no-evidence = Ninguna búsqueda tiene ahora indicios sobre este par.
pages-lead-open = Abrir la pista de { $a } y { $b }
pages-lead-pairs =
    { $count ->
        [one] El par de tatuajes
       *[other] { $count } pares de tatuajes
    }
pages-lead-records = Ambos registros
pages-lead-report = Informe del par
pages-lead-report-holds = Contiene ambos registros, las imágenes, las opiniones, la decisión, los límites y espacios para firmar. No nombra ningún otro registro.
pages-lead-report-withheld = Las opiniones que usted no puede ver tampoco aparecerán en él.
pages-lead-title = { $a } y { $b }
pages-lead-next = Siguiente pista
pages-lead-last = Esa era la última pista de la lista.

pages-review-aids = Ayudas usadas: { $aids }
pages-review-aids-so-far = Se registrará con su opinión: { $aids }
pages-review-count =
    { $count ->
        [one] 1 opinión
       *[other] { $count } opiniones
    }
pages-review-disputed = opiniones distintas
pages-review-final = Una opinión no se puede cambiar.
pages-review-none = Nadie ha dado su opinión.
pages-review-note = Nota
pages-review-record = Registrar opinión
pages-review-recorded = Su opinión quedó registrada.
pages-review-title = Opiniones
pages-review-unfinished = Hay una opinión oculta hasta que un segundo perito dé la suya.
pages-review-withheld =
    { $count ->
        [one] Hay una opinión oculta hasta que usted dé la suya.
       *[other] Hay { $count } opiniones ocultas hasta que usted dé la suya.
    }
pages-review-yours = Su opinión

pages-reviews-awaiting = Esperan mi opinión
pages-reviews-disputed = Desacuerdos
pages-reviews-none-awaiting = Nada espera su opinión.
pages-reviews-none-disputed = No hay desacuerdos.
pages-reviews-candidate = Candidato de una búsqueda
pages-reviews-intro = Pares sobre los que ya opinó un colega. Verá su opinión cuando usted dé la suya.

pages-verdict-supported = Respaldado
pages-verdict-supported-means = Los tatuajes respaldan que se trata de la misma persona.
pages-verdict-excluded = Excluido
pages-verdict-excluded-means = Los tatuajes muestran que son dos personas.
pages-verdict-inconclusive = No concluyente
pages-verdict-inconclusive-means = Los indicios no permiten afirmar ni lo uno ni lo otro.

pages-state-open = abierta
pages-state-set-aside = archivada
pages-state-excluded = excluida
pages-state-identified = identificada
pages-state-lapsed = sin vigencia
