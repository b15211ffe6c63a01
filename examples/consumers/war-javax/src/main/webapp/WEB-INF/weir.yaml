rules:
  contact:
    match: POST /contact
    by: field:email
    limit: 2/day

  site:
    limit: 300/min
