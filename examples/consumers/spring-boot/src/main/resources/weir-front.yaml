# In front of Spring Security: every request arrives here, and nobody is signed in yet.
trusted-proxies: none

rules:
  site:
    limit: 600/min

  login:
    match: POST /login
    login: {account: "field:username"}
    success: {location: /home}
