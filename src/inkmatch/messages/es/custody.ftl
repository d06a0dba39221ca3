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
