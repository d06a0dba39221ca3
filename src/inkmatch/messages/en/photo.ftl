photo-held-overlay = A watermark, seal, print or sign matches in both photos. It is not ink on skin, so it earns no points.
photo-held-recurring = Held below strong: the part that matches appears unchanged in photos of other subjects, as a logo or a fixture of the room does.
photo-held-no-skin = Held below strong: neither photo was found to show ink on skin. If one does, draw a box around the tattoo.
photo-held-no-box = Held below strong: the candidate's photo has no box around a tattoo. If it shows one, draw the box.
photo-held-ruled-out = Held at weak: an examiner has said that the candidate's photo shows no tattoo.
photo-held-repeating = Held below strong: the pattern repeats itself, as stripes or letters of one font do, and only part of it agrees.
photo-held-little-detail = Held below strong: the outlines are alike, but too little fine detail agrees. A closer or sharper photo would settle it.

photo-probe = Probe
photo-candidate = Candidate
photo-aligned = Aligned: green where both agree
photo-bad-picture-path = { $path } must end in .png or .jpg, and be neither of the two photos

photo-quality-adequate = adequate
photo-quality-small = small
photo-quality-blurred = blurred
photo-quality-glare = glare
photo-quality-dark-or-faint = dark or faint
photo-quality-little-ink-visible = little ink visible
photo-quality-list = { $first }, { $rest }

photo-task-detecting = Detecting tattoos again
photo-task-describing = Describing tattoos
photo-task-lettering = Reading lettering
photo-task-faces = Describing faces
photo-other-models = the gallery's features were made by { $stored }, but the models in place are { $current }
    .command = run `inkmatch reindex { $gallery }`
    .page = ask an administrator to reindex it
photo-damaged-originals = { $count ->
    [one] one photo was left out
   *[other] { $count } photos were left out, and this is the first
  }: { $first }
