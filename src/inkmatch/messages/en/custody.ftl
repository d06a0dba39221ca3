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
