account-change-password-first = replace the password that an administrator set for you first
account-needs-role = this needs the role { $right ->
        [view] viewer
        [administer] administrator
       *[other] examiner
    }
account-needs-whole-gallery = this needs an account that is not limited to collections
account-cannot-switch = an account cannot act under another name
account-bad-token = this token is not valid
account-partner-options = a partner may search with evidence and a collection, and with no other filter or method
account-partner-note = Candidates are leads for an examiner to review, never identifications. Quote a reference to the laboratory that holds it. No result excludes anyone.
account-password-length = a password needs { $least } to { $most } characters
account-bad-role = the role is one of { $roles }
account-needs-collections = a partner needs at least one collection, and each collection needs a name
account-absent = there is no account “{ $name }”
account-needs-name = an account needs a name of printable characters
account-exists = there is an account called “{ $name }” already
account-set-up-already = the administrator has been created already
account-owner-is-token = “{ $name }” is a token; name a person's account
account-token-exceeds-owner = a token may do no more than its owner, { $name }; give it their role and collections, or fewer
account-not-your-own = you cannot remove or change your own account; ask another administrator
account-wrong-password = the present password is wrong
account-same-password = the new password must differ from the present one
