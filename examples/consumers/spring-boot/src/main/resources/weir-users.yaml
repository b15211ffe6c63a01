# Behind Spring Security: users and their roles are known.
rules:
  reports:
    match: GET /reports
    by: user
    tiers:
      - {when: "role:PRO", limit: 5/h}
      - {limit: 2/h}
