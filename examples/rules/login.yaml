# Password guessing and credential stuffing. See docs/logins.md.
trusted-proxies: none              # list your proxies here

rules:
  login:                           # failures, by account, address and network
    match: POST /login
    login: {account: "field:email"}
    success: {location: /home/**}
    tarpit: 1s..3s
