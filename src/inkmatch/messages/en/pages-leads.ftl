pages-decision-title = Decision
pages-decision-change = Change the decision
pages-decision-make = Decide
pages-decision-none = Nothing has been decided.
pages-decision-on = Decide on { $a } and { $b }
pages-decision-identified = Identified
pages-decision-identified-means = They are one person, on all the evidence.
pages-decision-excluded = Excluded
pages-decision-excluded-means = They are two people. The lead never comes back by itself.
pages-decision-set-aside = Set aside
pages-decision-set-aside-means = Not worth following now. It comes back if its evidence grows.
pages-decision-open = Reopen
pages-decision-open-means = Put it among the open leads.
pages-decision-reason = Reason
pages-decision-record = Record decision
pages-decision-recorded = The decision is recorded.
pages-decision-undoable = A decision can be changed later. Each stays in the history.
pages-decision-undone = The last decision was undone.

pages-inbox-open = Open
pages-inbox-set-aside = Set aside
pages-inbox-excluded = Excluded
pages-inbox-identified = Identified
pages-inbox-lapsed = Lapsed
pages-inbox-any-strength = Any
pages-inbox-empty = There are no open leads. A watch on two collections puts new ones here by itself.
pages-inbox-set-up = Go to Matching
pages-inbox-states = Leads by state
pages-inbox-totals = Strong: { $strong } · Possible: { $possible }

pages-lead-as-it-is = Show them as they are now
pages-lead-as-it-was = What it was given on
pages-lead-caution = A lead is a pair for an examiner to review, never an identification. Points are not probabilities, and two people can share a design.
pages-lead-download = Download PDF
pages-lead-earlier = These are the records as they were when that opinion was given.
pages-lead-no-evidence = No search has evidence for this pair now.
pages-lead-open = Open the lead on { $a } and { $b }
pages-lead-pairs =
    { $count ->
        [one] The pair of tattoos
       *[other] { $count } pairs of tattoos
    }
pages-lead-records = Both records
pages-lead-report = Pair report
pages-lead-report-holds = It holds both records, the pictures, the opinions, the decision, the limits and places to sign. It names no other subject.
pages-lead-report-withheld = Opinions that are hidden from you are left out of it too.
pages-lead-title = { $a } and { $b }
pages-lead-next = Next lead
pages-lead-last = That was the last lead of the list.

pages-review-aids = Aids used: { $aids }
pages-review-aids-so-far = Recorded with your opinion: { $aids }
pages-review-count =
    { $count ->
        [one] 1 opinion
       *[other] { $count } opinions
    }
pages-review-disputed = opinions differ
pages-review-final = An opinion cannot be changed.
pages-review-none = No one has given an opinion.
pages-review-note = Note
pages-review-record = Record opinion
pages-review-recorded = Your opinion is recorded.
pages-review-title = Opinions
pages-review-unfinished = An opinion is hidden until a second examiner has given theirs.
pages-review-withheld =
    { $count ->
        [one] One opinion is hidden until you give yours.
       *[other] { $count } opinions are hidden until you give yours.
    }
pages-review-yours = Your opinion

pages-reviews-awaiting = Awaiting my opinion
pages-reviews-disputed = Disagreements
pages-reviews-none-awaiting = Nothing awaits your opinion.
pages-reviews-none-disputed = There are no disagreements.
pages-reviews-candidate = Candidate of a search
pages-reviews-intro = Pairs on which a colleague has given an opinion. You see theirs once yours is in.

pages-verdict-supported = Supported
pages-verdict-supported-means = The tattoos support that this is one person.
pages-verdict-excluded = Excluded
pages-verdict-excluded-means = The tattoos show that these are two people.
pages-verdict-inconclusive = Inconclusive
pages-verdict-inconclusive-means = The evidence does not allow either.

pages-state-open = open
pages-state-set-aside = set aside
pages-state-excluded = excluded
pages-state-identified = identified
pages-state-lapsed = lapsed
