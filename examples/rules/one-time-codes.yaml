# Text messages cost money, and a six-digit code falls to guessing.
trusted-proxies: none              # list your proxies here

rules:
  sms-by-address:
    match: POST /code/send
    limit: [5/min, 20/day]
    distinct: {of: "field:phone", limit: 5/day}

  sms-by-number:                   # accept one spelling of a number, or each gets its own count
    match: POST /code/send
    by: field:phone
    limit: [1/min, 5/day]

  sms-in-all:                      # caps the bill
    match: POST /code/send
    by: global
    limit: 500/h

  code-by-address:
    match: POST /code/check
    limit: 30/h
    success: {location: /home/**}
    ban: {first: 5min, max: 1day}

  code-by-number:                  # wrong codes, from anywhere
    match: POST /code/check
    by: field:phone
    limit: [5/10min, 20/day]
    success: {location: /home/**}
