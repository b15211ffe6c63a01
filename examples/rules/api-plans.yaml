# A quota for each plan.
trusted-proxies: none              # list your proxies here

rules:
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
