## The frame of each page

report-running-head = Case: { $case }  ·  { $title }
report-printed = Printed by { $author } on { $time } with inkmatch { $version }
report-page = page { $page } of { $pages }
report-unprintable = Characters shown as [U+...] have no font on this machine; installing the Noto fonts prints them.
report-give-one = name either a saved search or two subjects
    .command = give the search's number, or --pair A B
report-case-with-pair = a saved search has its own case
    .command = --case goes with --pair
report-written = Wrote { $path }

## Labels

report-case = Case
report-subject = Subject
report-collection = Collection
report-status = Status
report-closed = Closed record
report-place = Place
report-description = Description
report-lettering = Lettering
report-photo = Photo
report-sketch = Sketch
report-face-sketch = Face sketch
report-given-sex = Sex
report-given-age = Age
report-given-last-seen = Last seen
report-given-found = Found
report-points = Points
report-strength = Strength
report-strength-strong = strong
report-strength-possible = possible
report-strength-weak = weak

## Evidence, opinions and decisions

report-agrees = Agrees
report-differs = Differs
report-matched-points = { $count } points of detail match between the photos{ $mirrored ->
        [yes] , one being a mirror image
       *[no] {""}
    }
report-lettering-read = Lettering read by machine: “{ $text }”
report-legend = Lines join the details that match. In the third picture one photo is bent onto the other: strokes that both have are black on green, those only in { $first } are orange, and those only in { $second } are blue.
report-opinion = Opinion
report-opinions = Opinions
report-opinion-by = { $verdict }, by { $author } on { $time }
report-verdict-supported = Supported
report-verdict-excluded = Excluded
report-verdict-inconclusive = Inconclusive
report-aids = Reading aids used: { $aids }
report-withheld = { $count ->
        [one] One opinion is
       *[other] { $count } opinions are
    } withheld from whoever printed this, so that the review stays blind. An examiner who has given an opinion can print them all.
report-decision = Decision
report-decided-by = { $state }, by decision of { $author } on { $time }
report-state-open = Open
report-state-set-aside = Set aside
report-state-excluded = Excluded
report-state-identified = Identified

## The report of a search

report-search-title = Search { $number }: leads for review, never identifications
report-search-heading = Tattoo search report
report-searched = Searched
report-when-by = { $time } by { $author }
report-searched-for = For the subject
report-own-record = The search used the tattoos on that subject's record.
report-gallery = Gallery
report-tattoos-searched = { $count ->
        [one] 1 tattoo searched
       *[other] { $count } tattoos searched
    }
report-filters = Filters
report-only-collection = Only the collection { $name }
report-left-out = Without the subject { $name }
report-result = Result
report-probe = What was searched with
report-probe-tattoo = Tattoo { $number } of the search
report-file-erased = This file has been erased.
report-searched-part = Part searched
report-searched-box = { $source ->
        [none] The whole photo, as no tattoo was detected
        [given] The box { $box }, as given
       *[detected] The box { $box }, as detected
    }. Quality: { $quality }
report-candidates = Candidates
report-rank = No.
report-marks = Status and review
report-candidate-erased = (erased)
report-candidate-withheld = (withheld)
report-photo-box = { $name }, box { $box }
report-further = Another tattoo
report-on-strength = On its strength
report-no-photos-compared = Not strong, whatever its points: only a comparison of two photos can be strong.
report-photos-too-few = Not strong: the photos alone give { $points } points, and strong needs { $needed } from them.
report-too-little-detail = Not strong, despite its points: too little of the ink's fine detail could be matched.
report-method = Method
report-thresholds = Thresholds
report-photo-thresholds = They apply to the points of the photos alone, not to a candidate's total: { $strong } for strong, { $possible } for possible. Other evidence orders the list, and can make a candidate possible.
report-models = Models

## The report on a pair

report-pair-title = Comparison of { $a } and { $b }
report-pair-heading = Tattoo comparison report
report-no-case = none given
report-another-subject = [another subject]
report-record = Record { $side }
report-record-is = { $name }, in the collection { $collection }{ $status ->
        [closed] {" "}(closed record)
       *[open] {""}
    }
report-merged = Also recorded as { $names }
report-summary = Summary
report-comparison = Automatic comparison
report-means-strong = A strong lead: photos in the two records show the same design, down to its fine detail. By itself that is no identification.
report-means-possible = A possible lead: the records are alike enough to deserve an examiner's attention. Such likeness also arises by chance, and is no identification.
report-means-weak = A weak lead: the records are no more alike than chance would make them. That excludes no one.
report-no-lead = No search or cross-match now gives these two records as a lead. That excludes no one.
report-lapsed = The lead has lapsed, as a record was closed or its evidence changed.
report-returned = The lead is open again, as its evidence grew after that decision.
report-discrepancies = Discrepancies
report-no-discrepancies = None was found in what both records state.
report-no-opinions = No examiner has given an opinion.
report-no-decision = None has been made.
report-table = Agreements and discrepancies
report-table-note = The findings in this table are the program's. A tattoo that only one record has is no discrepancy: it may have been hidden, forgotten or made later. “1 tattoo in N” estimates how common one feature is in registers; it is not the chance that the two are different people.
report-finding = Finding
report-finding-agrees = AGREES
report-finding-partly = AGREES IN PART
report-finding-differs = DISCREPANCY
report-finding-possible = COMPATIBLE
report-finding-unsettled = FOR THE EXAMINER TO JUDGE
report-finding-unstated = Cannot be compared
report-finding-alone = Not paired
report-places-differ = The place differs: “{ $a }” against “{ $b }”
report-only-in = Only { $side } mentions “{ $text }”
report-verdicts-note = Each examiner says whether the tattoos support that the two records are one person, exclude that, or are inconclusive.
report-sex-female = Female
report-sex-male = Male
report-age-gap = { $years ->
        [one] 1 year
       *[other] { $years } years
    } apart. A body's age is an estimate, and a report gives the age when the person was last seen.
report-dates = Dates
report-last-seen-on = Last seen { $date }
report-found-on = Found { $date }
report-found-before-seen = The body was found before the person was last seen.
report-tattoo = Tattoo { $number }
report-place-is = Place: { $place }
report-lettering-is = Lettering: “{ $text }”
report-pictured = (see its picture)
report-given-in-search = (as given in the search)
report-left-record = (no longer in the record)
report-pictures = Pictures
report-pictures-of = Pictures of tattoo { $number }
report-other-pictures = Other pictures
report-tattoo-of = Tattoo { $number }, record { $side }
report-review = Examiners' opinions, and the decision
report-earlier-decision = Earlier decision
report-other-entries = What else the records say
report-as-written = Tattoos, as written
report-sources = Technical details
report-references = In the audit log
report-signatures = Signatures
report-signer-first = Examiner
report-signer-second = Second examiner
report-signer-head = Head of unit
report-name = Name
report-signature = Signature
report-date = Date

## Limits

report-limits = Limits
report-limit-leads = The program gives leads, never identifications. Only a person can decide on an identity, with other evidence such as fingerprints, teeth or DNA. Points order candidates; they are not probabilities.
report-limit-design = Strong means that two photos show the same design, which two people can share.
report-limit-words = Words, sketches and places on the body can neither confirm nor exclude anyone. People describe one tattoo differently, and often confuse left and right.
report-limit-absence = A weak or absent result excludes no one. The same tattoo is often missed in a poor photo, from another side, or on decomposed, burnt or aged skin.
report-limit-thresholds = The thresholds aim to show a wrong person as strong in at most 1 search in { $strong }, and as possible in 1 in { $possible }. Those are targets, not measured error rates. Unless this laboratory has calibrated its gallery, the thresholds were fitted on public photos of living people, and errors here may be more frequent.
report-limit-searched = The search covered the records that the gallery held at that time, and that passed its filters.
report-limit-records = The records are shown as they stood when this was printed. Their sex, ages and dates are what their sources state; the program infers none of them.
