web-sign-in = you are not signed in
    .command = send a token from `inkmatch token`
web-csrf = the request lacks this session's CSRF token; reload the page
web-host = this server does not answer to that host name
    .command = start it with --name
    .page = ask your administrator for its address
web-other-site = requests from other sites are refused
web-wrong-password = the name or the password is wrong
web-setup-link = this link is not valid; use the one that the server printed when it last started
web-too-many-tries = too many tries; wait { $seconds } seconds
web-busy = too many searches are waiting; try again in a moment
web-too-many-jobs = too many jobs are waiting; try again when one has finished
web-too-large = the request is larger than { $megabytes } MB; send less at a time
web-invalid = { $fault ->
        [missing] a value for “{ $field }” is needed
        [extra_forbidden] there is no option “{ $field }”
        [string_too_long] the value of “{ $field }” is too long
        [too_long] “{ $field }” has too many values
        [int_parsing] the value of “{ $field }” must be a whole number
        [greater_than_equal] the value of “{ $field }” is too small
        [less_than_equal] the value of “{ $field }” is too large
       *[other] the value of “{ $field }” is not valid
    }
    .command = openapi.json describes each route
web-not-understood = { $status ->
        [404] there is nothing at this address
        [405] this address does not take that method
       *[other] the request could not be read; an upload may hold 1,000 files at most, so put more in a zip
    }
web-bad-json = “{ $field }” is not the JSON that this route takes, or does not fit the uploaded files
web-file-name = an uploaded file needs a name of 1 to { $most } bytes
web-file-size = it is empty, or larger than { $megabytes } MB
web-same-name = two files are called { $name }; upload their folders, or one after the other
web-id-in-use = there is a record “{ $name }” already; open it to add to it, or choose another id
web-no-ink = no tattoo was detected in this photo, so discreet mode does not show it
web-not-aligned = that candidate could not be aligned with the probe
web-job-failed = the job met an unexpected fault; the server's log has the details
web-refused-where = refused at
web-refused-why = reason for refusal

web-host-option = “{ $host }” is not an IP address
    .command = --host takes one, and a host name goes in --name
web-certificate-and-key = TLS needs a certificate and its key
    .command = give --certificate and --key together
web-needs-tls = beyond loopback, evidence must travel over TLS
    .command = give --certificate and --key, or --proxy
web-needs-name = the server needs the host name that browsers will use
    .command = give it with --name
