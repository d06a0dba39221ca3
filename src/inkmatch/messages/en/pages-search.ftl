pages-aids-title = Aids for faint ink
pages-aids-all-colours = All colours
pages-aids-red = Red channel
pages-aids-green = Green channel
pages-aids-blue = Blue channel
pages-aids-channel = Colour channel
pages-aids-contrast = Contrast
pages-aids-brightness = Brightness
pages-aids-reset = As photographed

pages-body-front = Front
pages-body-back = Back
pages-body-left = left
pages-body-right = right
pages-body-hint = Mark every place where it may be.

pages-boxes-add = Add a box
pages-boxes-remove = Remove the box
pages-boxes-box = Box { $corners }
pages-boxes-hint = Drag to move, resize or draw a box. Arrows move it, Shift resizes, Delete removes.
pages-boxes-photo = The photo and its boxes

pages-compare-blend = Strength of the overlay
pages-compare-keys = Wheel or + − to zoom · drag or W A S D to pan · 0 to reset
pages-compare-line-art = Line art
pages-compare-overlay = Overlay
pages-compare-point = Point { $number }, confidence { $confidence }
pages-compare-points = Matched points
pages-compare-turned = Turn to match
pages-compare-zoom-in = Zoom in
pages-compare-zoom-out = Zoom out
pages-compare-all = All candidates
pages-compare-candidate = Candidate { $rank } of { $count }
pages-compare-hidden = This candidate cannot be shown.
pages-compare-open-lead = Open both records
pages-compare-others = Other tattoos of this subject
pages-compare-pair = Pair { $number }
pages-compare-pair-points = Points of this pair
pages-compare-title = Comparison

pages-evidence-agreed = What agreed
pages-evidence-differed = What differed
pages-evidence-chart = Points by kind of evidence
pages-evidence-matched =
    { $count ->
        [one] One matched point in the ink
       *[other] { $count } matched points in the ink
    }
pages-evidence-mirrored = mirrored
pages-evidence-read = Machine-read lettering: { $text }
pages-evidence-transcribed = Transcribed lettering: { $text }
pages-evidence-adequate = adequate
pages-evidence-quality = Quality { $score }: { $faults }
pages-evidence-title = Evidence

pages-photos-drop = Drop, paste or choose photos
pages-photos-finding = Finding tattoos
pages-photos-numbered = Photo { $number }
pages-photos-unread = This photo could not be read.
pages-photos-pages = This file has { $count } pages, and the first is shown. The tattoos of every page are found automatically.
pages-photos-also-held = { $photo } is also on the record { $subject }.

pages-search-add-tattoo = Add another tattoo
pages-search-remove-tattoo = Remove this tattoo
pages-search-ask-motif = What did it show?
pages-search-ask-colours = Which colours did it have?
pages-search-ask-around = Was there anything around it?
pages-search-cleared = The form is empty again.
pages-search-description-hint = In English or Spanish.
pages-search-lettering-hint = A name, a word or a date, even in part.
pages-search-go = Search
pages-search-interview = Interview a witness
pages-search-interview-hint = Use their own words. Then ask about lettering and the place.
pages-search-intro = Give whatever is known of each tattoo. Any one kind of evidence is enough.
pages-search-limited = This search is limited to part of the gallery.
pages-search-paper-sketch = Sketch on paper
pages-search-person = Sex, age and dates
pages-search-person-hint = A conflict with a record is named and costs points. It never removes a candidate.
pages-search-place = Place on the body
pages-search-two-sketches = Use either the pad or a sketch on paper.
pages-search-whole = There is no box, so this photo is searched whole. Draw one around the tattoo.
pages-search-words = Words
pages-search-subject = For the record
pages-search-subject-example = Its id, if it has one
pages-search-subject-hint = Strong and possible candidates become leads of that record. Without other evidence, its own tattoos are searched with.

pages-sketch-clear = Clear
pages-sketch-colour = Colour of the pen
pages-sketch-pad = Sketch pad

pages-cases-erase = Erase case
pages-cases-erase-means = This erases the whole case, with all its searches, their files and the opinions on them. It cannot be undone.
pages-cases-for = For { $subject }
pages-cases-found = First candidate
pages-cases-intro = Every saved search, the newest first.
pages-cases-none = No search has been saved yet.
pages-cases-part = Part of a case reference
pages-cases-searched = Searched with

pages-results-all-of-case = All searches of this case
pages-results-asked = Searched with
pages-results-change = Change and search again
pages-results-erased = This candidate was erased, or is outside your collections.
pages-results-in-collection = the collection { $collection }
pages-results-limited = Only part of the gallery was searched: { $limits }. Anyone outside it could not be found.
pages-results-no-pictures = There are no pictures to show.
pages-results-none = No candidates
pages-results-own-tattoos = The tattoos on the subject's own record.
pages-results-report = Report (PDF)
pages-results-searched =
    { $count ->
        [one] 1 tattoo searched
       *[other] { $count } tattoos searched
    }
pages-results-without = without { $subjects }
