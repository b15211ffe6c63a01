# Form spam. The form has a hidden field: <input name="website" hidden autocomplete="off">
trusted-proxies: none              # list your proxies here

rules:
  contact-by-address:
    match: POST /contact
    limit: [5/10min, 20/day]

  contact:
    match: POST /contact
    by: field:email
    limit: 3/day
    honeypot: website
