## Exports

export-folder-taken = { $folder } is not an empty folder; name a new one
export-unwritable = { $path } cannot be written: { $detail }
export-photo-left-out = its words are exported without the photo: { $cause }
export-too-large = exported, it would be larger than the { $megabytes } MB that can be read back
export-subject-too-large = its fields and its tattoos without a photo are left out, as they are too long for a transaction; export it as a table
export-several-tables = the records are in { $count } manifests, as one would be too large; enrol them all
export-faces = the photos of faces are listed apart
    .command = enrol this table with --faces
    .page = enrol this table as faces
export-undated = photos whose capture date is not on record: { $count }. Their mandatory field 10.005 is 00000000, which some systems refuse; give the date as the field 10.005 (YYYYMMDD) where you know it
export-unpictured = tattoos without a photo: { $count }. A Type-10 record needs an image, so they are in the user-defined field 2.872, which other systems may ignore

## Workbooks

export-cell-too-long = the cell in row { $row } under '{ $column }' is longer than the { $most } characters that a workbook holds; write CSV or JSON instead
export-too-many-columns = a workbook holds { $most } columns at most, and this needs more
