#!/bin/bash
# Installs the site on Debian 12 or 13, or upgrades it: see docs/deploying.md.
set -euo pipefail
umask 022
PATH=/usr/sbin:/usr/bin:/sbin:/bin

clone=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
source "$clone/deploy/small/checks.sh"
UV_VERSION=0.14.0

# Writes standard input to a file, whole or not at all.
put() {
    install --mode "$1" /dev/stdin "$2.new"
    sync "$2.new"
    mv "$2.new" "$2"
}

unit() { cat "$clone/deploy/small/$1" "$clone/deploy/small/common.conf"; }

install_packages() {
    local packages=(ca-certificates caddy curl python3-venv)
    [[ $(dpkg-query --show --showformat '${db:Status-Status}\n' "${packages[@]}" 2>&1 | sort -u) == installed ]] && return
    echo "Installing Debian's ${packages[*]}"
    # A new machine is often still installing its own updates.
    local apt=(apt-get -qq -o DPkg::Lock::Timeout=600)
    "${apt[@]}" update
    DEBIAN_FRONTEND=noninteractive "${apt[@]}" install --no-install-recommends --no-upgrade "${packages[@]}"
}

make_user_and_settings() {
    getent passwd durban-league >/dev/null || useradd --system --user-group --home-dir "$DATA" --shell /usr/sbin/nologin durban-league
    install --directory --mode 700 --owner durban-league --group durban-league "$DATA"
    [[ -e $SETTINGS ]] || sed "s|@URL@|https://$domain|" "$clone/deploy/small/settings.env" | put 600 "$SETTINGS"
}

build_release() {
    echo "Building this release. It takes a few minutes."
    local tools=$CACHE/uv-$UV_VERSION
    if ! "$tools/bin/uv" --version &>/dev/null; then
        "$PYTHON" -m venv --clear "$tools"
        "$tools/bin/pip" install --quiet --no-cache-dir --disable-pip-version-check "uv==$UV_VERSION"
    fi
    local uv=("$tools/bin/uv" --quiet --directory "$clone" --cache-dir "$CACHE/packages")
    "${uv[@]}" venv --python "$PYTHON" "$release"
    "${uv[@]}" export --python "$release" --frozen --no-dev --no-emit-project >"$release/requirements.txt"
    # The site's user cannot write bytecode here.
    local add=("${uv[@]}" pip install --python "$release" --compile-bytecode)
    "${add[@]}" --require-hashes --requirements "$release/requirements.txt"
    "${add[@]}" --no-deps --reinstall .
    install "$clone/deploy/small/upgrade.sh" "$release/upgrade.sh"
    install "$clone/deploy/small/command.sh" "$release/command.sh"
}

# What can be found wrong while the old site still runs.
check_release() {
    "$release/command.sh" check >/dev/null
    local old said
    old=$(setting DURBAN_OLD_URL)
    # To Caddy, a last slash would mean the home page alone.
    sed -e "s|{\$DURBAN_URL}|https://$domain|" -e "s|{\$DURBAN_OLD_URL}|${old%/}|" \
        "$clone/deploy/Caddyfile" >"$release/Caddyfile"
    said=$(runuser -u caddy -- caddy validate --config "$release/Caddyfile" 2>&1) || refuse "$said"
}

switch_release() {
    echo "Starting it, out of players' reach at first"
    unit upgrade.service | put 644 "$UNITS/durban-league-upgrade.service"
    systemctl daemon-reload
    ln --symbolic --force --no-dereference "$release" "$HOME_DIR/next"
    sync --file-system "$release"
    local since=@$EPOCHSECONDS
    systemctl --quiet start durban-league-upgrade || true
    [[ $HOME_DIR/current -ef $release ]] && return
    journalctl --unit durban-league-upgrade --since "$since" --output cat | tail -30 >&2
    return 1
}

start_site() {
    ln --symbolic --force "$HOME_DIR/current/command.sh" "$COMMAND"
    if ! unit site.service | cmp --silent - "$UNITS/durban-league.service"; then
        unit site.service | put 644 "$UNITS/durban-league.service"
        systemctl daemon-reload
        systemctl restart durban-league
    fi
    systemctl --quiet enable --now durban-league
}

start_caddy() {
    put 644 "$OUR_CADDYFILE" <"$release/Caddyfile"
    if caddyfile_is_debians; then
        printf '%s\n' "import $OUR_CADDYFILE" "" "# Other sites can go below." | put 644 "$CADDYFILE"
    fi
    systemctl --quiet enable caddy
    systemctl reload-or-restart caddy
}

site_answers() {
    curl --silent --fail --noproxy '*' --output /dev/null --max-time 10 \
        --retry 150 --retry-delay 2 --retry-all-errors http://127.0.0.1:8000/healthz
}

remove_other_releases() {
    local one
    for one in "$HOME_DIR"/releases/*; do
        [[ $one -ef $HOME_DIR/current ]] || rm -rf "$one"
    done
    rm -rf "$HOME_DIR/next"
}

explain_failure() {
    set +e
    echo
    if [[ $HOME_DIR/current -ef $release ]]; then
        echo "The new release is in place, but the last steps failed. See why with"
        echo "\`journalctl -e -u durban-league -u caddy\`, and run this again."
    elif [[ ! -e $HOME_DIR/current ]]; then
        echo "The install failed, for the reason above. It is safe to run this again."
    elif systemctl start durban-league && site_answers; then
        remove_other_releases
        echo "The upgrade failed, for the reason above. The old site is running, with all its data."
    else
        echo "The upgrade failed, and the old site does not start. See why with \`journalctl -e -u durban-league\`."
    fi
} >&2

report() {
    local run link
    run=$(systemctl show --value --property InvocationID durban-league)
    journalctl --sync
    link=$(journalctl --output cat "_SYSTEMD_INVOCATION_ID=$run" | grep -Eo 'https?://\S+/setup/\S+/' | tail -1) || true
    echo
    echo "Durban League $("$release/bin/durban-league" --version) is running at https://$domain/"
    if ! curl --silent --fail --noproxy '*' --output /dev/null --max-time 10 --connect-to ::127.0.0.1: \
        --retry 5 --retry-delay 2 --retry-all-errors "https://$domain/healthz"; then
        echo "It has no public certificate yet. Check that $domain points at this machine, and that ports 80 and"
        echo "443 are open. Caddy keeps trying, and \`journalctl -e -u caddy\` says how it goes."
    fi
    echo "Its settings are in $SETTINGS."
    [[ -z $link ]] || printf '\n%s\n%s\n' "To become its admin, open this link. It works once:" "$link"
}

main() {
    (($# <= 1)) && [[ ${1-} != -* ]] || refuse "$USAGE"
    domain=$(choose_domain "${1-}")
    check_machine
    exec 9>/run/durban-league-install.lock
    flock --nonblock 9 && [[ $(systemctl is-active durban-league-upgrade) != activating ]] ||
        refuse "Another install is still running. Wait for it to end."

    release=$HOME_DIR/releases/$(date --utc +%Y%m%dT%H%M%SZ)
    trap explain_failure EXIT
    mkdir -p "$HOME_DIR/releases"
    remove_other_releases
    install_packages
    make_user_and_settings
    build_release
    check_release
    switch_release
    start_site
    start_caddy
    site_answers
    remove_other_releases
    sync
    trap - EXIT
    report
}

[[ ${BASH_SOURCE[0]} != "$0" ]] || main "$@"
