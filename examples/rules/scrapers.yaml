# A scraper that stays under the short limits still meets the daily one.
trusted-proxies: none              # list your proxies here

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
