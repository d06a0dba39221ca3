## Stored photos

custody-missing = no se encuentra
custody-changed = fue alterada
custody-unreadable = no se puede leer
custody-photo-refused = la foto almacenada { $sha256 } { $damage }, por lo que no se usa
    .command = registre el original intacto, o ejecute `inkmatch restore RESPALDO GALERÍA --photos-only`
    .page = registre el original intacto, o pida a un administrador que la recupere de un respaldo
custody-store-unreachable = no hay acceso a las fotos en { $scheme }://: { $cause }
custody-no-bucket = { $place } no existe, e inkmatch no crea buckets; revise la dirección
custody-place-taken = { $place } contiene las fotos de otra galería; indique una carpeta nueva con ?photos=
custody-place-chosen = Las fotos de { $gallery } se guardan en { $place }; respalde esa carpeta junto con la base de datos
custody-place-absent = las fotos de { $gallery } no están en { $place }; monte esa carpeta, o agregue ?photos=CARPETA a la URL

## Faults that a check finds

custody-index-wrong = al índice { $space } le faltan { $count } tatuajes, o los tiene mal
custody-index-stale = el índice { $space } contiene { $count } tatuajes que no están en los registros
custody-entries-removed = se eliminaron las entradas { $first } a { $last } de la bitácora
custody-entry-changed = se alteró la entrada { $number } de la bitácora
custody-log-short = la bitácora termina en la entrada { $last }, y no en la última que consta, la { $head }
custody-log-long = la bitácora tiene entradas posteriores a la última que consta
custody-photo-fault = la foto { $photo } del registro { $subject } ({ $sha256 }) { $damage }
custody-probe-fault = la foto de una búsqueda guardada ({ $sha256 }) { $damage }
custody-stray-file = el archivo { $sha256 } no pertenece a ningún registro
custody-table-damaged = la tabla { $table } está dañada: { $cause }
custody-orphans = { $count } filas de { $table } pertenecen a registros que ya no existen
custody-features-lacking = a { $count } tatuajes les falta el rasgo { $kind }; el primero es el tatuaje { $first }
custody-count-wrong = la galería debería tener { $counted } registros de tatuajes, pero tiene { $present }
custody-lettering-unindexed = las leyendas de { $count } tatuajes no están indexadas
custody-sound = Los registros, las fotos, el índice y la bitácora concuerdan
custody-unlogged = Esto no queda en la bitácora, porque no se puede escribir en { $gallery }

## Opening a gallery

custody-absent = no hay ninguna galería en { $gallery }
    .command = `inkmatch enroll` crea una
custody-not-opened = no se puede abrir la galería { $gallery }: { $cause }
custody-bad-location = una galería es una carpeta o una URL postgresql://
custody-other-files = { $gallery } contiene otros archivos y no es una galería; indique una carpeta nueva o vacía
custody-other-tables = { $gallery } contiene otras tablas y no es una galería; indique una base de datos nueva o vacía
custody-records-lost = { $gallery } tiene fotos, pero sus registros se perdieron
    .command = ejecute `inkmatch restore RESPALDO { $gallery }`
custody-unfinished = una restauración o copia hacia { $gallery } no ha terminado
    .command = si se interrumpió, ejecute de nuevo el mismo comando
custody-newer = { $gallery } fue escrita por una versión más reciente (formato { $format }); actualice inkmatch
custody-read-only = { $gallery } es de solo lectura, así que nada se puede cambiar ni anotar en la bitácora; solo se puede verificar, respaldar o copiar
custody-read-only-old = { $gallery } es de solo lectura y de un formato anterior; abra una copia con permiso de escritura, y esa copia se actualizará
custody-bad-url = escriba la URL de la galería como postgresql://USUARIO@SERVIDOR:PUERTO/BASE?photos=CARPETA
custody-no-postgres = PostgreSQL necesita un complemento
    .command = ejecute `pip install 'inkmatch[postgres]'`
custody-files-unwritten = no se puede escribir en { $gallery }: { $cause }. Lo que ya se terminó se conserva
    .command = corrija la causa y ejecute el comando de nuevo
    .page = avise a un administrador
custody-records-failed = no se pueden leer o escribir los registros de { $gallery }: { $cause }. El paso que falló no cambió nada
    .command = corrija la causa y ejecute el comando de nuevo, o restaure un respaldo si están dañados
    .page = inténtelo de nuevo, o avise a un administrador

## Backing up, restoring and copying

custody-copying = Copiando fotos
custody-checking = Comprobando fotos
custody-indexing = Indexando
custody-unsteady = durante la copia se siguieron borrando o corrigiendo registros; inténtelo cuando haya menos actividad
custody-bad-backup-path = { $path } no es un archivo dentro de una carpeta que exista
custody-backup-inside = { $path } está dentro de la galería, y se perdería con ella; indique otro lugar
custody-backup-unwritten = no se puede escribir { $path }: { $cause }. El respaldo anterior, si lo hay, sigue igual
custody-not-read-back = el nuevo respaldo no se leyó tal como se escribió; revise el disco de { $folder }. El respaldo anterior, si lo hay, sigue igual
custody-backup-incomplete = { $path } contiene todo lo que está íntegro, pero la galería tiene estas fallas:
custody-written-beside = no se reemplazó { $earlier }, porque { $reason }. Todo lo que está íntegro quedó en { $path }
custody-kept-sounder = la galería tiene fallas que ese respaldo quizá no tenga
custody-kept-other = es de otra galería, o tiene entradas de bitácora que a esta le faltan
custody-not-a-backup = no es un respaldo completo de inkmatch ({ $cause })
custody-holds = contiene { $name }
custody-no-records = no contiene registros
custody-backup-damaged = los registros de este respaldo están dañados, así que ninguno es confiable; use otro respaldo. Sus fotos íntegras aún pueden reparar una galería
    .command = agregue --photos-only
custody-other-gallery = { $gallery } es una galería distinta de la indicada; indique una carpeta nueva
custody-would-drop = no se restauró nada, porque lo siguiente no está en el respaldo y se perdería:
custody-later-subject = el registro { $subject }
custody-later-changes = cambios al registro { $subject }
custody-later-opinion = la opinión de { $author } sobre { $pair }, emitida el { $time }
custody-later-decision = la decisión de { $author } sobre { $pair }, tomada el { $time }
custody-later-search = la búsqueda de { $author } en el caso { $case }, guardada el { $time }
custody-later-retention = la fecha de conservación del caso { $case }
custody-later-watch = el cruce permanente de { $probes } contra { $against }
custody-later-photos = { $count } archivos en { $folder }/photos cuyos registros no se pueden leer; cópielos antes a otro lugar
custody-salvaged = Los registros de la galería estaban dañados. Se conservaron las entradas de bitácora y las cuentas que se pudieron leer; revise las cuentas y reinicie los servidores
custody-damaged-kept = La base de datos dañada se conserva como { $path }, hasta que usted la elimine o se borre algún registro
custody-restore-unwritten = la restauración no pudo escribir: { $cause }. Ningún registro cambió; corrija la causa y ejecute el comando de nuevo
custody-restore-incomplete = se restauró todo lo que está íntegro, pero el respaldo tiene estas fallas:
custody-photos-incomplete = se repararon { $count } fotos, pero el respaldo no tiene copia íntegra de estas:
custody-is-a-gallery = { $gallery } ya es una galería; indique una carpeta nueva o una base de datos vacía
custody-copy-damaged = los registros de { $gallery } están dañados ({ $cause })
    .command = `inkmatch backup` guarda lo que está íntegro, e `inkmatch restore` lo lleva a otro lugar
custody-copy-incomplete = se copió todo lo que está íntegro, pero la galería tiene estas fallas:
custody-mended = la copia de esta foto en la galería estaba dañada, y quedó reparada
custody-backed-up = Se escribió { $path }, y se comprobó al releerlo
custody-will-drop = Lo siguiente no está en el respaldo, así que se pierde al restaurarlo aquí. En una carpeta nueva se conservarían ambos.
    .command = --yes omite la pregunta.
custody-drop-them = ¿Descartarlo?
custody-restored = Restaurado
custody-photos-mended = Fotos reparadas: { $count }
custody-copied = Copiada. Desde ahora son dos galerías distintas: un borrado en una no llega a la otra
