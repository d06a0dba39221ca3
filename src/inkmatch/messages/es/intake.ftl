## Files

intake-no-file = no existe ese archivo
intake-not-a-file = no es un archivo
intake-no-files = no contiene archivos
intake-file-empty = el archivo está vacío
intake-file-too-large = pesa más de { $megabytes } MB; redúzcalo o divídalo
intake-file-unreadable = no se puede leer: { $detail }
intake-file-damaged = el archivo está incompleto o dañado ({ $detail })
intake-no-memory = no hay memoria libre suficiente para leerlo; el archivo puede estar bien, así que libere memoria e inténtelo de nuevo
intake-password = está protegido con contraseña; guarde una copia sin ella
intake-too-long = el texto de «{ $what }» pasa de { $most } caracteres; acórtelo

## Photos

intake-not-an-image = no es una imagen (JPEG, PNG, TIFF, WebP, AVIF, BMP, GIF, JPEG 2000) o está dañada
intake-image-damaged = la imagen está incompleta o dañada ({ $detail })
intake-too-many-pixels = tiene más de { $megapixels } megapíxeles, el límite de su formato; redúzcala o recórtela
intake-too-many-pages = tiene más de { $most } páginas; divídalo
intake-box-outside = el recuadro { $box } queda fuera de la foto, cuyo recuadro es { $frame }
intake-box-one-photo = un recuadro corresponde a una sola foto

## Kinds of file that are no photo

intake-kind-raw = es un archivo RAW de cámara, que no se lee; expórtelo como JPEG o TIFF
intake-kind-dicom = es un archivo DICOM, que no se lee; exporte la imagen como PNG o TIFF
intake-kind-heic = es una foto HEIC
    .command = instale inkmatch con el extra `heic` para leerla
    .page = guárdela como JPEG o pida al administrador el extra `heic` de inkmatch
intake-kind-video = es un video, que no se lee; guarde como fotos los cuadros donde se vea un tatuaje
intake-kind-sound = es una grabación de audio, no una foto
intake-kind-zip = es un zip o un archivo de Office, no una sola foto; saque la foto de él
intake-kind-pdf = es un PDF, no una sola foto; saque la foto de él
intake-kind-transaction = es una transacción ANSI/NIST, no una sola foto; regístrela primero
intake-kind-archive = es un archivo RAR, 7z, tar o gzip, y solo se leen los zip; descomprímalo primero
intake-kind-old-office = es un RTF, o un archivo de Office antiguo (.doc, .ppt, .msg) o con contraseña; guárdelo como .docx o PDF, sin contraseña
intake-kind-drawing = es un dibujo vectorial (SVG, EMF, WMF o EPS); guárdelo como PNG
intake-kind-web-page = es una página web o un correo, no una foto; guarde la imagen misma
intake-kind-xml = es un archivo XML, que no se lee
intake-kind-photoshop = es un archivo de Photoshop, que no se lee; expórtelo como PNG o TIFF
intake-kind-jpeg-xl = es una imagen JPEG XL, que no se lee; guárdela como JPEG o PNG
intake-kind-wsq = es una imagen de huella WSQ, que no se lee

## Zips and documents

intake-zip-method = se comprimió con un método que no se lee (Deflate64, bzip2 o LZMA); descomprímalo primero
intake-zip-members = contiene más de { $most } archivos; divídalo
intake-zip-unpacked = descomprimido ocupa más de { $gigabytes } GB; divídalo
intake-zip-depth = está dentro de otros { $most } zip; descomprímalos primero
intake-part-too-large = su parte { $part } es demasiado grande para leerla; divida el archivo
intake-document-no-photos = el documento no contiene fotos, y su texto no se lee
intake-document-photos = contiene más de { $most } fotos; divídalo

## Tables

intake-sheet = { $table }, hoja { $sheet }
intake-row = { $table }, fila { $row }
intake-row-photo = { $row } ({ $name })
intake-table-in-folder = es una tabla o un texto, y los que están dentro de una carpeta no se leen
    .command = si es un padrón, indíquelo como origen
    .page = si es un padrón, súbalo por separado
intake-table-markup = es una página web (HTML) o XML, diga lo que diga su nombre; ábrala en una hoja de cálculo y guárdela como .xlsx
intake-table-rows = tiene más de { $most } filas; divídala
intake-table-extent = sus celdas llegan a la fila { $row } y a la columna { $column }; borre las sobrantes o divídala
intake-table-cells = tiene más de { $most } celdas con datos o { $megabytes } MB de texto; divídala
intake-workbook-damaged = no se puede leer como libro de cálculo ({ $detail })
intake-workbook-binary = es un libro binario (.xlsb) o no es un libro de cálculo; guárdelo como .xlsx
intake-workbook-pictures = se leen sus filas, pero no sus imágenes; ancle cada una a una celda de su fila y guarde el libro como .xlsx
intake-csv-quotes = la línea { $line } abre unas comillas que no se cierran bien; revise sus comillas
intake-encoding-unknown = «{ $encoding }» no es una codificación; pruebe utf-8, windows-1252, mac-roman o cp850
intake-encoding-wrong = no está en la codificación { $encoding }
intake-encoding-used = se leyó con la codificación Windows-1252, que da «{ $example }»
    .command = si eso está mal escrito, indique --encoding mac-roman (CSV de Macintosh) o --encoding cp850 (CSV de MS-DOS)
    .page = si eso está mal escrito, guarde la tabla como .xlsx o como CSV UTF-8

## Headers

intake-no-header = ningún encabezado nombra un identificador u otra columna necesaria ({ $needed }); su primera fila tiene: { $first }
    .command = cambie el nombre de uno o use --map ENCABEZADO=COLUMNA
    .page = cambie el nombre de uno o elija qué es cada columna
intake-two-headers = dos encabezados significan { $column }: «{ $first }» y «{ $second }»
    .command = elija uno con --map "{ $first }={ $column }"
    .page = elija uno de ellos
intake-header-chosen = «{ $chosen }» se lee como { $column }, y «{ $other }» solo se conserva como campo
    .command = para lo contrario, indique --map "{ $other }={ $column }"
    .page = para lo contrario, elija esa columna
intake-map-column = un encabezado no se puede asignar a «{ $column }»; use una de estas columnas: { $columns }
intake-map-header = se asignó una columna al encabezado «{ $header }», que la tabla no tiene
intake-sheet-unread = no tiene un encabezado conocido y no se leyó
intake-no-rows = no tiene filas bajo su encabezado
intake-no-id-column = no tiene columna de identificador, así que sus filas no dicen de quién es cada foto
    .command = si una columna tiene los identificadores, indique --map ENCABEZADO=subject
    .page = si una columna tiene los identificadores, elíjala como identificador
intake-nothing-searchable = no tiene nada que se pueda buscar: ninguna columna de fotos, descripciones, leyendas o ubicaciones
    .command = si una columna describe tatuajes, indique --map ENCABEZADO=description
    .page = si una columna describe tatuajes, elíjala como descripción
intake-many-refused = se rechazan demasiadas de sus filas; la primera porque { $first }

## Rows and cells

intake-row-spilled = tiene más celdas que el encabezado; ponga entre comillas la celda que contenga el separador
intake-row-needs = necesita una foto o un identificador
intake-row-picture = tiene una imagen, pero no un identificador; mueva la imagen a la fila de su registro
intake-row-no-id = su identificador está vacío, así que su foto no se une al registro de ninguna otra fila
intake-row-totals = parece una fila de totales, no una persona
intake-cell-error = la celda { $cell } contiene el error { $error }; corríjala o vacíela
intake-cell-formula = la celda { $cell } es una fórmula sin valor guardado; abra el libro en una hoja de cálculo y guárdelo de nuevo
intake-id-placeholder = «{ $subject }» es un relleno, no un identificador, y haría un solo registro de personas distintas; dé a cada una su propio identificador
intake-id-rounded = el identificador { $subject } es un número largo que una hoja de cálculo redondeó, y sus últimos dígitos se perdieron; dé formato de texto a la columna y capture de nuevo los identificadores
intake-place-unknown = { $cause }. Se conserva tal como se escribió y no cuenta como ubicación
intake-unreadable = «{ $value }» no se puede leer como { $column }; se conserva tal como se escribió y cuenta como no indicado
intake-dates-unclear = en la columna «{ $header }» no se distingue el día del mes, así que las fechas como { $example } se conservan tal cual y no se comparan; agregue (dd/mm) o (mm/dd) al encabezado
intake-dates-swapped = en la columna «{ $header }» solo los días hasta el 12 son celdas de fecha, así que una hoja de cálculo pudo intercambiar su día y su mes; cotéjelas con el original
intake-sex-mixed = la columna «{ $header }» tiene F, H y M, así que M puede ser masculino o mujer y cuenta como no indicado; escriba las palabras completas
intake-sex-m = en la columna «{ $header }», M se lee como masculino; si significa mujer, escriba la palabra completa
intake-export-altered = «{ $what }» no está como lo escribió la exportación

## The photos that rows name

intake-photo-missing = no existe el archivo «{ $name }»
intake-photo-missing-nearest = no existe el archivo «{ $name }»; el más parecido es «{ $nearest }»
intake-photo-is-folder = «{ $name }» es una carpeta; indique sus fotos, separadas por «;»
intake-photo-several = «{ $name }» puede ser «{ $first }» o «{ $second }»; escriba también su carpeta
intake-photo-shared = «{ $name }» y «{ $other }» son fotos distintas, y con la tabla llegó un solo archivo con ese nombre; envíe las carpetas en un zip
intake-photo-waits = no se registró, pues puede ser la foto de { $row }, que se rechazó
intake-photos-wait = se rechazó, así que tampoco se registraron los archivos que puede nombrar ({ $count }, como { $example }); corríjala y envíelos juntos de nuevo

## Probes

intake-probe-empty = la consulta está vacía; indique una foto, un dibujo, un texto, una leyenda, un retrato hablado o una ubicación
intake-probe-unreadable = «{ $value }» no se puede leer como { $column }; escriba el sexo como mujer u hombre, la edad como 31 o 26-30 y la fecha como 2024-04-18
intake-probe-photos = una consulta puede tener { $most } fotos como máximo
intake-probe-boxes = una consulta puede tener { $most } recuadros como máximo
intake-probe-sketches = una consulta tiene como máximo un dibujo y un retrato hablado

## ANSI/NIST transactions

intake-record = { $file }, registro { $record }
intake-nist-xml = esta transacción ANSI/NIST está en la codificación XML (NIEM), que no se lee; exporte la codificación tradicional
intake-nist-tag = esta transacción ANSI/NIST está dañada: un registro Tipo-{ $type } tiene un campo sin etiqueta en el byte { $byte }
intake-nist-record = esta transacción ANSI/NIST está dañada: falta el registro Tipo-{ $type } que debería empezar en el byte { $byte }
intake-nist-length = esta transacción ANSI/NIST está incompleta o dañada: un registro Tipo-{ $type } no mide lo que declara
intake-nist-list = la lista de registros de esta transacción ANSI/NIST, el campo 1.003, está dañada o es demasiado larga
intake-nist-surplus = esta transacción ANSI/NIST contiene más que los registros que enumera el campo 1.003
intake-nist-fields = un registro Tipo-{ $type } de esta transacción ANSI/NIST tiene demasiados campos, o uno demasiado largo
intake-nist-character-set = esta transacción ANSI/NIST declara el juego de caracteres «{ $name }», que no se conoce; expórtela en UTF-8
intake-nist-text = el campo { $field } de esta transacción ANSI/NIST no está en { $encoding }, como se declara
intake-nist-pixels = su imagen sin comprimir no tiene los { $width } por { $height } píxeles que declara
intake-nist-no-subject = no tiene el campo { $field } para tomar de él el identificador; tiene: { $fields }
intake-nist-subject-option = el campo del identificador debe ser un campo Tipo-2 como 2.018, no «{ $name }»
