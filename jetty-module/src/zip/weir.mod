[description]
Rate limiting and abuse protection for every application on this server.

[tags]
server

[depends]
server
security

# A handler that is installed later runs earlier, so Weir matches paths after they are rewritten.
[before]
rewrite

[lib]
lib/weir/*.jar

[xml]
etc/jetty-weir.xml

[ini]
jetty.server.addHiddenClasses+=,${jetty.base.uri}/lib/weir/

[ini-template]
## The rules file: an absolute path, or one relative to $JETTY_BASE.
## If it is missing or can't work as written, Jetty logs why and does not start.
# weir.config=etc/weir.yaml

## Whether to accept rules with `attribute:`. Set it only if Jetty handlers or authenticators
## set those attributes. An application's filters run after Weir has decided.
# weir.handlersSetAttributes=false

## Weir can't see users whom Spring Security or Shiro signs in, so such an application does not
## start beside rules that need a user or that cache. List here, by context path and with commas,
## those that these rules don't cover, or whose users may count as anonymous.
# weir.anonymousApplications=
