# A page that takes a second to make. See docs/expensive.md and docs/cache.md.
trusted-proxies: none              # list your proxies here

rules:
  reports:
    match: GET /reports/**
    by: user | ip
    concurrency: {max: 3, queue: 3, wait: 2s}
    budget: 10s/min
    cache: {ttl: 60s, stale: 5min, for: everyone}
