#!/bin/bash
# The host's `durban-league`: runs a command as the site's user, with the site's settings.
set -euo pipefail

[[ $(id -u) == 0 ]] || { echo "This needs root. Put sudo before the command." >&2; exit 1; }
release=$(dirname "$(readlink -f "$0")")

# The host's files may be in /root, which is closed to the site's user.
access=""
case ${1-} in
backup | dumpdata) (($# == 1)) || access=CAP_DAC_OVERRIDE ;;
esac

case ${1-} in
restore | replace_key)
    if [[ $(systemctl is-active durban-league-upgrade) == activating ]]; then
        echo "An upgrade is running. Wait for it to end." >&2
        exit 1
    fi
    if [[ " $* " != *" --help "* && $(systemctl is-active durban-league) == activ* ]]; then
        echo "Stopping the site for this."
        trap 'systemctl start durban-league && echo "The site is starting again."' EXIT
        systemctl stop durban-league
    fi
    ;;
esac

# systemd reads the settings, just as it does for the site. It would expand a lone $ in the arguments.
command=(env --chdir "$PWD" "$release/bin/durban-league" "$@")
systemd-run --quiet --wait --collect --pty --pipe --uid durban-league \
    --property Environment=DURBAN_DATA_DIR=/var/lib/durban-league \
    --property EnvironmentFile=/etc/durban-league.env \
    --property "AmbientCapabilities=CAP_DAC_READ_SEARCH${access:+ $access}" \
    -- "${command[@]//\$/\$\$}"

# An undo that is still pending would overwrite what was just restored.
if [[ ${1-} == restore && " $* " != *" --help "* && " $* " != *" -h "* ]]; then
    for snapshot in /var/lib/durban-league/before-upgrading-*; do
        [[ ! -e $snapshot ]] || mv --no-target-directory "$snapshot" /var/lib/durban-league/not-undone.backup
    done
fi
