command-refused = Rechazado { $source }: { $cause }
command-warning = Aviso, { $source }: { $cause }
command-skipped = Se omitieron { $count } registros { $kind }
command-enrolled = Registrados { $enrolled }, sin cambios { $unchanged }, rechazados { $refused }
command-register = { $registers }: { $added } agregados, { $changed } modificados, { $missing } ya no aparecen
command-added = Agregados: { $names }
command-no-longer-listed = Ya no aparecen, y se conservan: { $names }
command-and-more = y { $count } más; --json los muestra todos
command-changed = Cambió { $subject }, { $what }: de “{ $old }” a “{ $new }”
command-disagreement = Conflicto en { $subject }, { $what }: el padrón dice “{ $register }”, y prevalece la corrección de { $author }, “{ $examiner }”
command-clash = Conflicto: { $photo } de { $subject } es el mismo archivo que uno de { $other }; ambos lo conservan
command-low-quality = Calidad baja ({ $score }, { $reasons }): { $photo }, recuadro { $box }
command-undetected = No se detectó ningún tatuaje en { $count } fotos conservadas; vea `inkmatch list --undetected`
command-no-photos = Sin fotos: { $names }
command-no-row = Con fotos, pero sin fila: { $names }
command-plan-header = Registro, Fotos, Filas sin foto
command-template-name = { $file } debe ser un archivo nuevo que termine en .xlsx
command-wrote = Se escribió { $file }
command-list-header = Registro, Colección, Estado, Tatuaje, Foto, Recuadro, Ubicación
command-subject = { $name }, en { $collection }, { $status }
command-state = { $state ->
        [open] abierto
        [closed] cerrado
        [set-aside] archivada
        [excluded] excluida
        [identified] identificada
       *[lapsed] sin vigencia
    }
command-strength = { $strength ->
        [strong] fuerte
        [possible] posible
       *[weak] débil
    }
command-label = { $name ->
        [retain_until] conservar hasta
        [cell] tal como se escribió
        [merged] registros fusionados
        [reference] referencia
        [location] ubicación
        [description] descripción
        [lettering] leyenda
        [motif] motivo
        [colours] colores
        [quality] calidad
        [sex] sexo
        [age] edad
        [last_seen] última vez visto
        [found] hallazgo
        [status] estado
        [collection] colección
        [name] identificador
        [box] recuadro
        [removed] retirado
        [merge] fusión
        [unmerge] fusión deshecha
       *[other] { $name }
    }
command-reading = { $kind } ({ $machine ->
        [1] lectura automática
       *[0] corregida
    })
command-tattoo = Tatuaje { $number }
command-pictured-tattoo = Tatuaje { $number }: { $name } (foto { $photo }), recuadro { $box } ({ $source })
command-correct-what = indique un --tattoo, --photo, --subject o --case, y qué cambiarle
command-new-tattoos = Tatuajes nuevos: { $numbers }
command-corrected = Corregido
command-renamed = { $old } ahora se llama { $new }
command-merged = { $other } ahora es parte de { $keep }; --undo los separa de nuevo
command-unmerged = { $other } vuelve a ser un registro aparte
command-not-merged-into = { $other } no se ha fusionado con { $keep }
command-exported = Se exportaron { $count } registros a { $folder }
command-cases-header = Búsqueda, Caso, Fecha, Autor, Conservar hasta
command-leads-header = Buscado, Registro, Fuerza, Puntos, Estado, Opiniones, Última decisión
command-decided = { $a } y { $b }: { $state }
command-close-hint = Para no recibir más pistas, cierre cada uno con `inkmatch correct --subject ID --status closed`
command-watch-what = indique tanto --probes como --against
command-watching = Cruce permanente de { $probes } con { $against }
command-watch-stopped = Cruce permanente detenido; las pistas se conservan
command-head = Última entrada: { $number }, { $hash }
command-erase-what = indique un --subject, un --case o un --probe, o use --due
command-erase-subject = Registro { $name }
command-erase-case = Caso { $name }
command-erase-probe = La búsqueda de la entrada { $name } de la bitácora
command-nothing-due = Nada ha vencido
command-erase-confirm = ¿Borrar esto para siempre?
command-erased = Borrado. Los respaldos, las exportaciones y los informes impresos están fuera de la galería y conservan lo que tenían
command-reindexed = Se describieron de nuevo { $count } tatuajes
command-add-asks = --add pide la contraseña por sí mismo
command-password = Contraseña
command-accounts-header = Id, Nombre, Rol, Colecciones, Creada, Token, Titular
command-empty-collection = Aún no existe la colección “{ $name }”
command-limits-for-whom = el rol y las colecciones se usan con --add o --change
command-history-header = Fecha (UTC), Autor, Origen, Tatuaje, Qué, Antes, Después
command-progress = { $task }: { $done } de { $total }
command-open-leads = Pistas abiertas: { $count }; `inkmatch leads` las muestra
command-identified-twice = { $first } y { $second } también están identificados como una misma persona; compruebe que ambas cosas sean ciertas
command-source = { $source ->
        [correction] corrección
       *[other] { $source }
    }
