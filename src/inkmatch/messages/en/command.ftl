command-refused = Refused { $source }: { $cause }
command-warning = Warning, { $source }: { $cause }
command-skipped = Skipped { $count } { $kind } records
command-enrolled = Enrolled { $enrolled }, unchanged { $unchanged }, refused { $refused }
command-register = { $registers }: { $added } added, { $changed } changed, { $missing } no longer listed
command-added = Added: { $names }
command-no-longer-listed = No longer listed, and kept: { $names }
command-and-more = and { $count } more; --json lists all
command-changed = Changed { $subject }, { $what }: “{ $old }” to “{ $new }”
command-disagreement = Clash in { $subject }, { $what }: the register says “{ $register }”, and { $author }'s correction “{ $examiner }” stands
command-clash = Clash: { $photo } of { $subject } is the same file as one of { $other }; both keep it
command-low-quality = Low quality ({ $score }, { $reasons }): { $photo } box { $box }
command-undetected = No tattoo was detected in { $count } kept photos; see `inkmatch list --undetected`
command-no-photos = No photos: { $names }
command-no-row = Photos, but no row: { $names }
command-plan-header = Subject, Photos, Rows without a photo
command-template-name = { $file } must be a new file that ends in .xlsx
command-wrote = Wrote { $file }
command-list-header = Subject, Collection, Status, Tattoo, Photo, Box, Location
command-subject = { $name }, in { $collection }, { $status }
command-state = { $state ->
        [open] open
        [closed] closed
        [set-aside] set-aside
        [excluded] excluded
        [identified] identified
       *[lapsed] lapsed
    }
command-strength = { $strength }
command-label = { $name ->
        [retain_until] kept until
        [cell] as written
        [merged] merged into it
       *[other] { $name }
    }
command-reading = { $kind } ({ $machine ->
        [1] machine-written
       *[0] corrected
    })
command-tattoo = Tattoo { $number }
command-pictured-tattoo = Tattoo { $number }: { $name } (photo { $photo }), box { $box } ({ $source })
command-correct-what = name a --tattoo, --photo, --subject or --case, and what to change about it
command-new-tattoos = New tattoos: { $numbers }
command-corrected = Corrected
command-renamed = Renamed { $old } to { $new }
command-merged = { $other } is now part of { $keep }; --undo parts them again
command-unmerged = { $other } is a subject of its own again
command-not-merged-into = { $other } has not been merged into { $keep }
command-exported = Exported { $count } subjects to { $folder }
command-cases-header = Search, Case, Time, By, Kept until
command-leads-header = Probe, Subject, Strength, Points, State, Opinions, Last decision
command-decided = { $a } and { $b }: { $state }
command-close-hint = To stop further leads, close each with `inkmatch correct --subject ID --status closed`
command-watch-what = give both --probes and --against
command-watching = Watching { $probes } against { $against }
command-watch-stopped = Stopped watching; the leads stay
command-head = Head: entry { $number }, { $hash }
command-erase-what = name a --subject, a --case or a --probe, or give --due
command-erase-subject = Subject { $name }
command-erase-case = Case { $name }
command-erase-probe = The search of log entry { $name }
command-nothing-due = Nothing is due
command-erase-confirm = Erase these for good?
command-erased = Erased. Backups, exports and printed reports lie outside the gallery and still hold what they held
command-reindexed = Described { $count } tattoos anew
command-add-asks = --add asks for the password itself
command-password = Password
command-accounts-header = Id, Name, Role, Collections, Created, Token, Owner
command-empty-collection = There is no collection “{ $name }” yet
command-limits-for-whom = a role and collections go with --add or --change
command-history-header = Time (UTC), By, Source, Tattoo, What, Old, New
command-progress = { $task }: { $done } of { $total }
command-open-leads = Open leads: { $count }; `inkmatch leads` lists them
command-identified-twice = { $first } and { $second } are identified as one person too; check that both can be right
command-source = { $source }
