## Files

intake-no-file = there is no such file
intake-not-a-file = it is not a file
intake-no-files = it holds no files
intake-file-empty = the file is empty
intake-file-too-large = it is larger than { $megabytes } MB; reduce or split it
intake-file-unreadable = it cannot be read: { $detail }
intake-file-damaged = the file is truncated or damaged ({ $detail })
intake-no-memory = there is not enough free memory to read it; the file may be sound, so free some memory and try again
intake-password = it is locked with a password; save a copy without one
intake-too-long = the { $what } is longer than { $most } characters; shorten it

## Photos

intake-not-an-image = it is not an image (JPEG, PNG, TIFF, WebP, AVIF, BMP, GIF, JPEG 2000), or is damaged
intake-image-damaged = the image is truncated or damaged ({ $detail })
intake-too-many-pixels = it has more than { $megapixels } megapixels, the limit for its format; reduce or crop it
intake-too-many-pages = it has more than { $most } pages; split it
intake-box-outside = the box { $box } is outside the photo, whose box is { $frame }
intake-box-one-photo = a box goes with a single photo

## Kinds of file that are no photo

intake-kind-raw = it is a camera's RAW file, which is not read; export it as JPEG or TIFF
intake-kind-dicom = it is a DICOM file, which is not read; export the picture as PNG or TIFF
intake-kind-heic = it is a HEIC photo
    .command = install inkmatch with its `heic` extra to read it
    .page = save it as JPEG, or ask the administrator for inkmatch's `heic` extra
intake-kind-video = it is a video, which is not read; save the frames that show a tattoo as photos
intake-kind-sound = it is a sound recording, not a photo
intake-kind-zip = it is a zip or an Office file, not a single photo; take the photo out of it
intake-kind-pdf = it is a PDF, not a single photo; take the photo out of it
intake-kind-transaction = it is an ANSI/NIST transaction, not a single photo; enrol it first
intake-kind-archive = it is a RAR, 7z, tar or gzip archive, and only zips are read; unpack it first
intake-kind-old-office = it is an RTF file, or an Office file that is old (.doc, .ppt, .msg) or has a password; save it as .docx or PDF, without a password
intake-kind-drawing = it is a vector drawing (SVG, EMF, WMF or EPS); save it as PNG
intake-kind-web-page = it is a web page or an e-mail, not a photo; save the picture itself
intake-kind-xml = it is an XML file, which is not read
intake-kind-photoshop = it is a Photoshop file, which is not read; export it as PNG or TIFF
intake-kind-jpeg-xl = it is a JPEG XL image, which is not read; save it as JPEG or PNG
intake-kind-wsq = it is a WSQ fingerprint image, which is not read

## Zips and documents

intake-zip-method = it was packed by a method that is not read (Deflate64, bzip2 or LZMA); unpack it first
intake-zip-members = it holds more than { $most } files; split it
intake-zip-unpacked = it unpacks to more than { $gigabytes } GB; split it
intake-zip-depth = it lies within { $most } other zips; unpack them first
intake-part-too-large = its part { $part } is too large to read; split the file
intake-document-no-photos = the document holds no photo, and its text is not read
intake-document-photos = it holds more than { $most } photos; split it

## Tables

intake-sheet = { $table } sheet { $sheet }
intake-row = { $table } row { $row }
intake-row-photo = { $row } ({ $name })
intake-table-in-folder = it is a table or a text, and one that lies in a folder is not read
    .command = if it is a register, name it as a source
    .page = if it is a register, upload it by itself
intake-table-markup = it is a web page (HTML) or XML, whatever its name says; open it in a spreadsheet program and save it as .xlsx
intake-table-rows = it has more than { $most } rows; split it
intake-table-extent = its cells reach row { $row } and column { $column }; delete the stray ones, or split it
intake-table-cells = it has more than { $most } filled cells or { $megabytes } MB of text; split it
intake-workbook-damaged = it cannot be read as a workbook ({ $detail })
intake-workbook-binary = it is a binary workbook (.xlsb) or no workbook at all; save it as .xlsx
intake-workbook-pictures = its rows are read, but not the pictures in it; anchor each to its row's cell, and save the workbook as .xlsx
intake-csv-quotes = line { $line } opens a quotation that is not properly closed; check its quotation marks
intake-encoding-unknown = '{ $encoding }' is not an encoding; try utf-8, windows-1252, mac-roman or cp850
intake-encoding-wrong = it is not in the encoding { $encoding }
intake-encoding-used = it was read in the encoding Windows-1252, which gives '{ $example }'
    .command = if that is misspelt, give --encoding mac-roman (Macintosh CSV) or --encoding cp850 (MS-DOS CSV)
    .page = if that is misspelt, save the table as .xlsx or as CSV UTF-8

## Headers

intake-no-header = no header names an id or other column that is needed ({ $needed }); its first row has: { $first }
    .command = rename one, or use --map HEADER=COLUMN
    .page = rename one, or choose what each column is
intake-two-headers = two headers mean { $column }: '{ $first }' and '{ $second }'
    .command = choose one with --map "{ $first }={ $column }"
    .page = choose one of them
intake-header-chosen = '{ $chosen }' is read as { $column }, and '{ $other }' is only kept as a field
    .command = for the reverse, give --map "{ $other }={ $column }"
    .page = for the reverse, choose that column
intake-map-column = a header cannot be mapped to '{ $column }'; use one of { $columns }
intake-map-header = a column is assigned to the header '{ $header }', which it does not have
intake-sheet-unread = it has no header that is known, and was not read
intake-no-rows = it has no rows under its header
intake-no-id-column = it has no id column, so its rows do not say whose each photo is
    .command = if a column holds the ids, give --map HEADER=subject
    .page = if a column holds the ids, choose it as the subject
intake-nothing-searchable = it has nothing searchable: no column of photos, descriptions, lettering or places
    .command = if a column describes tattoos, give --map HEADER=description
    .page = if a column describes tattoos, choose it as the description
intake-many-refused = too many of its rows are refused; the first because { $first }

## Rows and cells

intake-row-spilled = it has more cells than the header; put quotes round a cell that holds the separator
intake-row-needs = it needs a photo or a subject
intake-row-picture = a picture lies on it, but it has no id; move the picture to its subject's row
intake-row-no-id = its id is empty, so its photo does not join the subject of any other row
intake-row-totals = it looks like a row of totals, not a subject
intake-cell-error = cell { $cell } holds the error { $error }; correct it or empty it
intake-cell-formula = cell { $cell } is a formula without a stored value; open the workbook in a spreadsheet program and save it again
intake-id-placeholder = '{ $subject }' is a placeholder, not an id, and would make one subject of different people; give each an id of their own
intake-id-rounded = the id { $subject } is a long number that a spreadsheet rounded, and its last digits are lost; format the column as text, and enter the ids again
intake-place-unknown = { $cause }. It is kept as written, and counts as no place
intake-unreadable = '{ $value }' cannot be read as { $column }; it is kept as written, and counts as not stated
intake-dates-unclear = in the column '{ $header }', day and month cannot be told apart, so dates like { $example } are kept as written and not compared; add (dd/mm) or (mm/dd) to the header
intake-dates-swapped = in the column '{ $header }', only the days up to the 12th are date cells, so a spreadsheet may have swapped their day and month; check them against the source
intake-sex-mixed = the column '{ $header }' has F, H and M, so M may be masculino or mujer and counts as not stated; write the words out
intake-sex-m = in the column '{ $header }', M is read as masculino; if it means mujer, write the word out
intake-export-altered = '{ $what }' is not as the export wrote it

## The photos that rows name

intake-photo-missing = there is no file '{ $name }'
intake-photo-missing-nearest = there is no file '{ $name }'; the nearest is '{ $nearest }'
intake-photo-is-folder = '{ $name }' is a folder; name its photos, joined with ';'
intake-photo-several = '{ $name }' may be '{ $first }' or '{ $second }'; write its folder too
intake-photo-shared = '{ $name }' and '{ $other }' are different photos, and only one file of that name came with the table; send the folders as a zip
intake-photo-waits = it was not enrolled, as it may be the photo of { $row }, which was refused
intake-photos-wait = it was refused, so the files that it may name were not enrolled either ({ $count }, such as { $example }); correct it, and send them together again

## Probes

intake-probe-empty = the probe is empty; give a photo, sketch, text, lettering, face sketch or location
intake-probe-unreadable = '{ $value }' cannot be read as { $column }; write a sex as F or M, an age as 31 or 26-30, and a date as 2024-04-18
intake-probe-photos = a probe may have { $most } photos at most
intake-probe-boxes = a probe may have { $most } boxes at most
intake-probe-sketches = a probe has one sketch and one face sketch at most

## ANSI/NIST transactions

intake-record = { $file } record { $record }
intake-nist-xml = this ANSI/NIST transaction is in the XML (NIEM) encoding, which is not read; export the traditional encoding
intake-nist-tag = this ANSI/NIST transaction is damaged: a Type-{ $type } record has a field without a tag at byte { $byte }
intake-nist-record = this ANSI/NIST transaction is damaged: the Type-{ $type } record that should start at byte { $byte } is not there
intake-nist-length = this ANSI/NIST transaction is truncated or damaged: a Type-{ $type } record is not as long as it says
intake-nist-list = this ANSI/NIST transaction's list of records, field 1.003, is damaged or too long
intake-nist-surplus = this ANSI/NIST transaction holds more than the records that field 1.003 lists
intake-nist-fields = a Type-{ $type } record of this ANSI/NIST transaction has too many fields, or one that is too long
intake-nist-character-set = this ANSI/NIST transaction declares the character set '{ $name }', which is not known; export it in UTF-8
intake-nist-text = field { $field } of this ANSI/NIST transaction is not in { $encoding }, which it declares
intake-nist-pixels = its uncompressed image does not have the { $width } by { $height } pixels that it declares
intake-nist-no-subject = it has no field { $field } to name its subject; it has: { $fields }
intake-nist-subject-option = the subject's field must be a Type-2 field such as 2.018, not '{ $name }'
