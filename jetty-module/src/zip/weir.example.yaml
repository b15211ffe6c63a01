# Copy this file to weir.yaml and adjust it.

# mode: shadow                    # log what would be refused, but refuse nothing
# trusted-proxies: [10.0.0.0/8]   # behind a proxy, list it here, or all clients count as one

rules:
  site:                           # every request, per client address
    algorithm: token-bucket
    limit: 50/s
    burst: 200

  login:
    match: POST /**/j_security_check/**   # paths start at the server's root
    limit: [10/min, 100/h]
