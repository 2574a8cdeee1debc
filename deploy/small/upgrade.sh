#!/bin/bash
# The two halves of a safe upgrade, which the units run as the site's user.
set -euo pipefail

current=/opt/durban-league/current
next=/opt/durban-league/next
# Named for the release that it belongs to, so switching releases also cancels the undo.
snapshot=$DURBAN_DATA_DIR/before-upgrading-$(basename "$(readlink -f "$current")")
# Caddy knows only 127.0.0.1.
private=127.0.0.2

# Puts back the data of an upgrade that never finished. If the power fails here, it runs again.
undo() {
    if [[ -e $snapshot ]]; then
        echo "An upgrade did not finish. Putting back the data from before it."
        "$1/bin/durban-league" restore "$snapshot"
    fi
    rm -f "$DURBAN_DATA_DIR"/before-upgrading-*
    sync "$DURBAN_DATA_DIR"
}

fetch() {
    local host=${DURBAN_URL#*://}
    curl --silent --fail --noproxy '*' --output /dev/null --max-time 120 \
        --header "Host: ${host%/}" --header "X-Forwarded-Proto: https" --header "X-Forwarded-For: 127.0.0.1" \
        "http://$private:8000$1"
}

try() {
    if [[ -e $current ]]; then
        local keeper=$current
        # Upgrading Debian takes away the Python that the old release was built on.
        "$current/bin/python" -c 'import django' 2>/dev/null || keeper=$next
        undo "$keeper"
        "$keeper/bin/durban-league" backup "$snapshot"
    fi
    "$next/bin/durban-league" serve --host "$private" &
    local server=$!
    # The request waits in the socket's queue while the server migrates.
    until ss --no-header --listening --tcp "src $private:8000" | grep -q .; do
        kill -0 "$server" 2>/dev/null || exit 1
        sleep 1
    done
    local status=28 # curl's "timed out"
    while ((status == 28)); do
        fetch /healthz && status=0 || status=$?
    done
    if ((status != 0)) || ! fetch /; then
        # A server that is crashing closes its socket before it says why.
        timeout 5 tail --pid "$server" --follow /dev/null || true
        echo "The new release does not serve its pages."
        exit 1
    fi
    kill "$server"
    wait "$server" || true
}

case $1 in
undo) undo "$current" ;;
try) try ;;
esac
