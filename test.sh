#!/usr/bin/env bash
# Runs every check and test, and first installs the servers that they need. Arguments go to Maven.
set -euo pipefail
cd "$(dirname "$0")"

has() { command -v "$1" >/dev/null; }

as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

# require PROGRAM DEBIAN_PACKAGE OTHER_PACKAGE
require() {
  has "$1" && return
  echo "The tests need $1, which is missing. Installing it."
  if has apt-get; then
    as_root apt-get update
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends "$2"
  elif has dnf; then
    as_root dnf install --assumeyes "$3"
  elif has apk; then
    as_root apk add "$3"
  elif has brew; then
    brew install "$3"
  fi
  has "$1" || { echo "Install $1, put it on the PATH, and run this again." >&2; exit 1; }
}

require redis-server redis-server redis
require openssl openssl openssl
PATH=$PATH:/usr/sbin # where Debian puts nginx
require nginx nginx nginx
require chromium chromium chromium
require chromedriver chromium-driver chromedriver

exec mvn --batch-mode --no-transfer-progress clean verify -Dweir.requireServers=true "$@"
