# The soak fills in the words between @ signs, and all but the first anew for each reload.
# The bounded tables are small, so that they are full before the heap is first measured.
store: {redis: "@REDIS@", timeout: 2s, fallback-size: 1MB}
cache: {max-size: 1MB, max-response: 64KB}
body: {max-size: 1MB, max-total: 1MB, timeout: 3s}
trusted-proxies: [127.0.0.1]

rules:
  # A request brings a new key for each of these. Short windows keep Redis small.
  address: {match: /probe/keys, limit: 5/10s}
  k1: {match: /probe/keys, by: "header:K1", limit: 5/10s}
  k2: {match: /probe/keys, by: "header:K2", limit: 5/10s}
  k3: {match: /probe/keys, by: "header:K3", limit: 5/10s}
  k4: {match: /probe/keys, by: "header:K4", limit: 5/10s, algorithm: sliding-log}
  k5: {match: /probe/keys, by: "header:K5", limit: 5/10s, algorithm: sliding-log}
  k6: {match: /probe/keys, by: "header:K6", limit: 5/10s, algorithm: fixed-window}
  k7: {match: /probe/keys, by: "header:K7", limit: 5/10s, algorithm: fixed-window}
  k8: {match: /probe/keys, by: "header:K8", limit: 5/10s, algorithm: fixed-window}
  k9: {match: /probe/keys, by: "header:K9", limit: 5/10s, algorithm: fixed-window}
  k10: {match: /probe/keys, by: "header:K10", limit: 5/10s, algorithm: token-bucket}
  k11: {match: /probe/keys, by: "header:K11", limit: 5/10s, algorithm: token-bucket}
  k12: {match: /probe/keys, by: "header:K12", limit: 5/10s, algorithm: token-bucket}
  k13: {match: /probe/keys, by: "header:K13", limit: 5/10s, algorithm: token-bucket}
  k14: {match: /probe/keys, by: "header:K14", limit: 5/10s, algorithm: leaky-bucket}
  k15: {match: /probe/keys, by: "header:K15", limit: 5/10s, algorithm: leaky-bucket}

  login:
    match: POST /sign-in/many
    login: {account: "field:account", familiar: 1min, per-address: 30/min, accounts-per-address: 20/min, per-account: 20/min}
    success: {location: /probe/home}
  banning: {match: /probe/banning, limit: 2/10s, ban: {first: 5s, max: 20s}}
  tarpit: {match: /probe/tarpit, limit: 1/min, tarpit: 500ms..1s}
  upload: {match: POST /body/upload, by: "field:account", limit: 5/10s}
  cached: {match: GET /work/cached, cache: {ttl: 5s, stale: 1min, for: everyone}}
  own: {match: /work/own, concurrency: {max: 1, queue: 0, by: "query:client"}}
  changing: {match: /work/changing, concurrency: {max: @CAP@, wait: 300ms}, budget: 2s/10s}
  edition-@EDITION@: {match: /probe/edition, limit: @EDITION@/s}
  shared: {match: /probe/shared, limit: 1/min}

  # Canaries, whose every admission is audited. Canary.java knows these figures.
  sliding-window: {match: /probe/sliding-window, limit: 10/5s}
  sliding-log: {match: /probe/sliding-log, limit: 10/5s, algorithm: sliding-log}
  fixed-window: {match: /probe/fixed-window, limit: 10/5s, algorithm: fixed-window}
  token-bucket: {match: /probe/token-bucket, limit: 10/5s, algorithm: token-bucket}
  leaky-bucket: {match: /probe/leaky-bucket, limit: 10/5s, algorithm: leaky-bucket, burst: 10, nodelay: true}
  failures: {match: POST /sign-in/failures, by: "field:account", limit: 10/5s, success: {location: /probe/home}}
  concurrency: {match: /work/capped, concurrency: {max: 3, wait: 200ms}}
...
