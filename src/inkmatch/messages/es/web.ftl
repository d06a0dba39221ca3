web-sign-in = no ha iniciado sesión
    .command = envíe una clave de `inkmatch token`
web-csrf = a la solicitud le falta la clave CSRF de esta sesión; recargue la página
web-host = este servidor no responde a ese nombre
    .command = inícielo con --name
    .page = pida la dirección a su administrador
web-other-site = se rechazan las solicitudes de otros sitios
web-wrong-password = el nombre o la contraseña no son correctos
web-setup-link = este enlace no es válido; use el que imprimió el servidor la última vez que arrancó
web-too-many-tries = demasiados intentos; espere { $seconds } segundos
web-busy = hay demasiadas búsquedas en espera; inténtelo de nuevo en un momento
web-too-many-jobs = hay demasiadas tareas en espera; inténtelo de nuevo cuando termine alguna
web-too-large = la solicitud pasa de { $megabytes } MB; envíe menos cada vez
web-invalid = { $fault ->
        [missing] falta un valor para «{ $field }»
        [extra_forbidden] no existe la opción «{ $field }»
        [string_too_long] el valor de «{ $field }» es demasiado largo
        [too_long] «{ $field }» tiene demasiados valores
        [int_parsing] el valor de «{ $field }» debe ser un número entero
        [greater_than_equal] el valor de «{ $field }» es demasiado pequeño
        [less_than_equal] el valor de «{ $field }» es demasiado grande
       *[other] el valor de «{ $field }» no es válido
    }
    .command = openapi.json describe cada ruta
web-not-understood = { $status ->
        [404] no hay nada en esta dirección
        [405] esta dirección no admite ese método
       *[other] no se pudo leer la solicitud; una carga admite 1,000 archivos como máximo, así que ponga más en un zip
    }
web-bad-json = «{ $field }» no es el JSON que admite esta ruta, o no corresponde a los archivos cargados
web-file-name = un archivo cargado necesita un nombre de 1 a { $most } bytes
web-file-size = está vacío o pasa de { $megabytes } MB
web-same-name = dos archivos se llaman { $name }; cargue sus carpetas, o uno después del otro
web-id-in-use = ya existe el registro «{ $name }»; ábralo para añadirle datos, o elija otro folio
web-no-ink = no se detectó ningún tatuaje en esta foto, así que el modo discreto no la muestra
web-not-aligned = ese candidato no pudo alinearse con la consulta
web-job-failed = la tarea encontró una falla inesperada; los detalles están en el registro del servidor
web-refused-where = rechazado en
web-refused-why = motivo del rechazo

web-host-option = «{ $host }» no es una dirección IP
    .command = --host admite una, y un nombre de servidor va en --name
web-certificate-and-key = TLS necesita un certificado y su llave
    .command = indique --certificate y --key juntos
web-needs-tls = fuera de la máquina local, los indicios deben viajar por TLS
    .command = indique --certificate y --key, o --proxy
web-needs-name = el servidor necesita el nombre que usarán los navegadores
    .command = indíquelo con --name
