# The ready files of examples/rules, together.
trusted-proxies: none
max-waiting: 4                     # a quarter of a small server's 16 workers

rules:
  site:                            # every request; the burst is for a page and all that it loads
    algorithm: token-bucket
    limit: 20/s
    burst: 100

  search:
    match: GET /search
    by: user | ip
    limit: [5/10s, 2000/day]
    params:
      q: {max-length: 200}

  api-by-address:                  # acts before authentication, so it also sees wrong credentials
    match: /api/**
    except: /api/health
    limit: 1200/min

  api:
    match: /api/**
    except: /api/health
    by: user | ip
    algorithm: token-bucket
    tiers:
      - {when: "role:enterprise", limit: 600/min}
      - {when: user, limit: 120/min}
      - {limit: 20/min}

  login:                           # failures, by account, address and network
    match: POST /login
    login: {account: "field:email"}
    success: {location: /home/**}
    tarpit: 1s..3s

  reset-by-address:
    match: POST /password-reset
    limit: [10/min, 50/day]
    distinct: {of: "field:email", limit: 10/day}

  reset-by-account:                # never banned: a stranger could do that to its owner
    match: POST /password-reset
    by: field:email
    limit: [1/min, 5/day]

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

  contact-by-address:
    match: POST /contact
    limit: [5/10min, 20/day]

  contact:
    match: POST /contact
    by: field:email
    limit: 3/day
    honeypot: website

  reports:
    match: GET /reports/**
    by: user | ip
    concurrency: {max: 3, queue: 3, wait: 2s}
    budget: 10s/min
    cache: {ttl: 60s, stale: 5min, for: everyone}
