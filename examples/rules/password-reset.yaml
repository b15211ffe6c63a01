# Keeps a reset form from flooding someone's inbox, and from being used to test addresses.
trusted-proxies: none              # list your proxies here

rules:
  reset-by-address:
    match: POST /password-reset
    limit: [10/min, 50/day]
    distinct: {of: "field:email", limit: 10/day}

  reset-by-account:                # never banned: a stranger could do that to its owner
    match: POST /password-reset
    by: field:email
    limit: [1/min, 5/day]
