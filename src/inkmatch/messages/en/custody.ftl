## Stored photos

custody-missing = is missing
custody-changed = was changed
custody-unreadable = cannot be read
custody-photo-refused = the stored photo { $sha256 } { $damage }, so it is not used
    .command = enrol the intact original, or run `inkmatch restore BACKUP GALLERY --photos-only`
    .page = enrol the intact original, or ask an administrator to bring it back from a backup
custody-store-unreachable = the photos at { $scheme }:// cannot be reached: { $cause }
custody-no-bucket = { $place } does not exist, and inkmatch creates no bucket; check the address
custody-place-taken = { $place } holds another gallery's photos; name a new folder with ?photos=
custody-place-chosen = The photos of { $gallery } are kept in { $place }; back that up with the database
custody-place-absent = the photos of { $gallery } are not at { $place }; mount them, or add ?photos=FOLDER to the URL

## Faults that a check finds

custody-index-wrong = the { $space } index lacks or misstates { $count } tattoos
custody-index-stale = the { $space } index holds { $count } tattoos that the records do not
custody-entries-removed = audit entries { $first } to { $last } were removed
custody-entry-changed = audit entry { $number } was changed
custody-log-short = the audit log ends at entry { $last }, which is not its recorded head, entry { $head }
custody-log-long = the audit log has entries past its recorded head
custody-photo-fault = the photo { $photo } of subject { $subject } ({ $sha256 }) { $damage }
custody-probe-fault = the photo of a saved search ({ $sha256 }) { $damage }
custody-stray-file = the file { $sha256 } belongs to no record
custody-table-damaged = the table { $table } is damaged: { $cause }
custody-orphans = { $count } rows of { $table } belong to records that are gone
custody-features-lacking = { $count } tattoos have no { $kind } feature, the first being tattoo { $first }
custody-count-wrong = the gallery should have { $counted } tattoo records, but has { $present }
custody-lettering-unindexed = the lettering of { $count } tattoos is not indexed
custody-sound = Records, photos, index and audit log agree
custody-unlogged = This is not in the audit log, as { $gallery } cannot be written

## Opening a gallery

custody-absent = there is no gallery at { $gallery }
    .command = `inkmatch enroll` creates one
custody-not-opened = the gallery { $gallery } cannot be opened: { $cause }
custody-bad-location = a gallery is a folder or a postgresql:// URL
custody-other-files = { $gallery } holds other files and is no gallery; name a new or empty folder
custody-other-tables = { $gallery } holds other tables and is no gallery; name a new or empty database
custody-records-lost = { $gallery } has photos, but its records are gone
    .command = run `inkmatch restore BACKUP { $gallery }`
custody-unfinished = { $gallery } is being filled by a restore or copy that has not finished
    .command = if that was stopped, run the same command again
custody-newer = { $gallery } was written by a newer release (format { $format }); upgrade inkmatch
custody-read-only = { $gallery } is read-only, so nothing can be changed or logged; it can only be verified, backed up or copied
custody-read-only-old = { $gallery } is read-only and of an earlier format; open a writable copy of it, which upgrades that copy
custody-bad-url = write the gallery's URL as postgresql://USER@HOST:PORT/DATABASE?photos=FOLDER
custody-no-postgres = PostgreSQL needs an extra
    .command = run `pip install 'inkmatch[postgres]'`
custody-files-unwritten = { $gallery } cannot be written: { $cause }. What was finished is kept
    .command = mend the cause and run the command again
    .page = tell an administrator
custody-records-failed = the records of { $gallery } cannot be read or written: { $cause }. Nothing was changed by the step that failed
    .command = mend the cause and run the command again, or restore a backup if they are damaged
    .page = try again, or tell an administrator

## Backing up, restoring and copying

custody-copying = Copying photos
custody-checking = Checking photos
custody-indexing = Indexing
custody-unsteady = records kept being erased or corrected during the copy; try again when it is quieter
custody-bad-backup-path = { $path } is not a file in a folder that exists
custody-backup-inside = { $path } lies inside the gallery, where it would be lost with it; name another place
custody-backup-unwritten = { $path } cannot be written: { $cause }. Any earlier backup is as it was
custody-not-read-back = the new backup did not read back as it was written, so check the disk of { $folder }. Any earlier backup is as it was
custody-backup-incomplete = { $path } holds all that is sound, but the gallery has these faults:
custody-written-beside = { $earlier } was not replaced, as { $reason }. All that is sound is in { $path }
custody-kept-sounder = the gallery has faults that it may not have
custody-kept-other = it is of another gallery, or has audit entries that this one lacks
custody-not-a-backup = it is not a whole inkmatch backup ({ $cause })
custody-holds = it holds { $name }
custody-no-records = it holds no records
custody-backup-damaged = the records in this backup are damaged, so none can be trusted; use another backup. Its sound photos can still mend a gallery
    .command = add --photos-only
custody-other-gallery = { $gallery } is another gallery than the one given; name a new folder
custody-would-drop = nothing was restored, as these are not in the backup and would be dropped:
custody-later-subject = the subject { $subject }
custody-later-changes = changes to the subject { $subject }
custody-later-opinion = the opinion of { $author } on { $pair }, given at { $time }
custody-later-decision = the decision of { $author } on { $pair }, made at { $time }
custody-later-search = the search of { $author } in case { $case }, saved at { $time }
custody-later-retention = the retention date of case { $case }
custody-later-watch = the watch of { $probes } against { $against }
custody-later-photos = { $count } files under { $folder }/photos whose records cannot be read; copy them elsewhere first
custody-salvaged = The gallery's records were damaged. The audit entries and accounts that could be read were kept; check the accounts, and restart any server
custody-damaged-kept = The damaged database is kept as { $path }, until you delete it or anything is erased
custody-restore-unwritten = the restore could not write: { $cause }. No record was changed; mend the cause and run the command again
custody-restore-incomplete = all that is sound was restored, but the backup has these faults:
custody-photos-incomplete = { $count } photos were mended, but the backup has no sound copy of these:
custody-is-a-gallery = { $gallery } is a gallery already; name a new folder or an empty database
custody-copy-damaged = the records of { $gallery } are damaged ({ $cause })
    .command = `inkmatch backup` saves what is sound, and `inkmatch restore` takes that to another place
custody-copy-incomplete = all that is sound was copied, but the gallery has these faults:
custody-mended = the gallery's copy of this photo was damaged, and is mended
custody-backed-up = Wrote { $path }, and read it back
custody-will-drop = These are not in the backup, so restoring it here drops them. A new folder would keep both.
    .command = --yes skips the question.
custody-drop-them = Drop them?
custody-restored = Restored
custody-photos-mended = Photos mended: { $count }
custody-copied = Copied. The two are separate from now on: an erasure in one does not reach the other
