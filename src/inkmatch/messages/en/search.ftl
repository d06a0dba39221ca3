search-note-leads-only = Candidates are leads for an examiner to review, never identifications. Scores are points, not probabilities.
search-note-same-design = Strong means the same design, which two people can share.
search-note-no-strong = No strong candidate. This excludes no one: the tattoo may be missing from the gallery, or shown from another side.
search-note-poor-photo = The photo is poor, so it can neither confirm nor exclude anyone.
search-note-no-photo = Words, sketches and locations can neither confirm nor exclude anyone.
search-note-searched-whole = No tattoo was detected in a probe photo, so it was searched whole. Give a box if there is one.
search-note-partly-read = Lettering or descriptions have not been read for the whole gallery.
    .command = `inkmatch reindex` completes that.
    .page = An administrator can complete that by reindexing.
search-note-paper-method = This is a paper's method as published. It has no thresholds, so every candidate is called weak.
search-note-nothing-searched = No record could be compared with this evidence.

search-held-places = Only places agree, which is too little for a lead.
search-held-far-behind = Another candidate fits this evidence far better.

search-part-photo = photo
search-part-sketch = sketch
search-part-face = face
search-part-location = location
search-part-lettering = lettering
search-part-entered-description = words against words
search-part-description = words against the photo
search-part-photo-against-description = photo against the words
search-part-look-of-the-lettering = look of the lettering
search-part-further-tattoos = further tattoos
search-part-chance = allowance for other tattoos
search-part-conflicts = conflicts
search-part-no-tattoo-detected = no tattoo detected

search-kind-motif = motif
search-kind-lettering = lettering
search-kind-word = word
search-kind-colour = colour
search-kind-place = place
search-kind-side = side
search-agreed-equal = { $kind } “{ $probe }” agrees (1 tattoo in { $one_in })
search-agreed-same = { $kind } “{ $probe }” agrees with “{ $record }” (1 tattoo in { $one_in })
search-agreed-spelling = { $kind } “{ $probe }” is spelt like “{ $record }” (1 tattoo in { $one_in })
search-agreed-kind = { $kind } “{ $probe }” fits “{ $record }” (1 tattoo in { $one_in })
search-agreed-related = { $kind } “{ $probe }” is close to “{ $record }” (1 tattoo in { $one_in })
search-agreed-part = the part of the body agrees, but for its side (1 tattoo in { $one_in })
search-agreed-side = the side agrees
search-differed = { $kind } differs: “{ $probe }” against “{ $record }”
search-only-probe = { $kind } only in the probe: “{ $probe }”
search-only-record = { $kind } only in the candidate: “{ $record }”

search-sex-female = female
search-sex-male = male
search-last-seen = last seen { $day }
search-found = found { $day }
search-conflict-sex = another sex: { $probe } against { $record }
search-conflict-age = ages far apart: { $probe } against { $record }
search-conflict-date = found before last seen: { $probe } against { $record }

search-no-strokes = no strokes can be made out in this sketch; draw darker, or light it evenly
search-no-face = no face was found; the sketch must show one upright face from the front
search-no-faces = there are no faces to hold the face sketch against
    .command = enrol face photos with --faces
    .page = enrol photos as faces first
search-faces-unread = there are no faces to hold the face sketch against
    .command = run `inkmatch reindex`
    .page = ask an administrator to reindex the gallery
search-no-column = no record has a column “{ $name }”; there are: { $names }
search-no-collection = there is no collection “{ $name }”; the gallery has: { $names }
search-bad-range = “{ $value }” is no range for { $name }; write it as 20..35 or 2019-06-01..2020, the lower end first
search-cross-matching = Cross-matching
search-calibrating-photos = Searching with enrolled tattoos
search-calibrating-words = Searching with enrolled words

search-header = Rank, Subject, Photo, Box, Points, Strength, Evidence
search-probe-photo = Probe photo { $number }, box { $box }: quality { $quality } ({ $reasons })
search-searched = { $count } tattoos searched.
search-unread = { $kind ->
        [lettering] The lettering pass
       *[words] The pass over descriptions
    } has { $count } tattoos to go.
search-saved = Saved as search { $number }.
search-matched-points = matched points
search-mirrored = mirrored
search-lettering-read = machine-read
search-lettering-entered = transcribed
search-not-excluded = A subject that is absent or weak here is not excluded.
search-bad-suffix = { $path } must end in .jsonl, .csv or .xlsx
search-out-is-source = the output names the table of probes itself; name another file
search-no-folder = there is no folder { $path }
search-refused = Refused { $name }: { $cause }
search-wrote = Wrote { $path }
search-wrote-batch = Wrote { $done } of { $total } searches to { $path }
search-wrote-pairs = Wrote { $count } pairs to { $path }; { $strong } are strong and { $possible } possible

search-too-few-to-calibrate = calibration needs photographed or described tattoos of at least { $fewest } subjects
search-calibrated-photos = { $strength } from { $level } points: { $alarms } of { $wrong } searches for someone absent reach it; { $missed } of { $right } true matches do not
search-calibrated-words = { $kind ->
        [description] Words against photos
       *[words] Words against words
    } are possible from { $level } points among { $tattoos } tattoos: one in ten of { $searches } searches for someone absent would reach it
search-suspects = Check whether these are one person or one design: { $first }, { $second }
search-no-plot = No subject has two photos, so misses cannot be plotted
search-no-value = “{ $text }” must be written as NAME=VALUE
search-reading-descriptions = Reading descriptions

search-demo-folder = { $path } holds other files; name a new folder
search-demo-probe = Probe (synthetic)
search-demo-candidate = Candidate 1 (synthetic)
search-demo-photo = These tattoos are synthetic. Searching with { $path }, a turned and darker photo of the dragon:
search-demo-drawn = The match is drawn in { $path }.
search-demo-registers = Two invented registers, in words only, give these leads. All pairs are in { $path }.
search-demo-lead = { $probe } and { $subject }: possible, { $points } points
search-demo-serve = To open the workbench on this gallery:
