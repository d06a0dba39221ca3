## Exports

export-folder-taken = { $folder } no es una carpeta vacía; indique una nueva
export-unwritable = no se puede escribir { $path }: { $detail }
export-photo-left-out = sus textos se exportan sin la foto: { $cause }
export-too-large = al exportarla pasaría de los { $megabytes } MB que se pueden volver a leer
export-subject-too-large = se omiten sus campos y sus tatuajes sin foto, pues son demasiado largos para una transacción; expórtelo como tabla
export-several-tables = los registros están en { $count } manifiestos, pues uno solo sería demasiado grande; regístrelos todos
export-faces = las fotos de rostros se enumeran aparte
    .command = registre esta tabla con --faces
    .page = registre esta tabla como rostros
export-undated = fotos cuya fecha de captura no consta: { $count }. Su campo obligatorio 10.005 es 00000000, que algunos sistemas rechazan; indique la fecha como el campo 10.005 (AAAAMMDD) cuando la conozca
export-unpictured = tatuajes sin foto: { $count }. Un registro Tipo-10 necesita una imagen, así que están en el campo de usuario 2.872, que otros sistemas pueden ignorar

## Workbooks

export-cell-too-long = la celda de la fila { $row } bajo «{ $column }» pasa de los { $most } caracteres que admite un libro de cálculo; escriba CSV o JSON en su lugar
export-too-many-columns = un libro de cálculo admite { $most } columnas como máximo, y esto necesita más
