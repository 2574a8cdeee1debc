# Where install.sh puts things, and what it checks first. Nothing here changes the machine.
HOME_DIR=/opt/durban-league
CACHE=/var/cache/durban-league
DATA=/var/lib/durban-league
SETTINGS=/etc/durban-league.env
UNITS=/etc/systemd/system
COMMAND=/usr/local/bin/durban-league
CADDYFILE=/etc/caddy/Caddyfile
OUR_CADDYFILE=/etc/caddy/durban-league.caddy
OS_RELEASE=/etc/os-release
PYTHON=/usr/bin/python3

USAGE="Give the site's domain, like this: deploy/install.sh cards.example.org"

refuse() {
    echo "$*" >&2
    exit 1
}

# The last value of a setting, without the quotes and spaces that systemd also drops.
setting() {
    [[ ! -r $SETTINGS ]] || sed -n "s/^\s*$1\s*=//p" "$SETTINGS" | tail -1 | tr -d "\"' \t\r"
}

# People paste a domain with its scheme, capitals, a slash or a last dot.
plain_domain() {
    local LC_ALL=C label='[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?' name
    name=$(sed -E 's|^\s+||; s|\s+$||; s|^https?://||; s|/+$||; s|:443$||; s|\.$||' <<<"${1,,}")
    [[ $name =~ ^($label\.)+$label$ && ! $name =~ \.[0-9]+$ && ${#name} -le 253 ]] ||
        refuse "\"$1\" is not a domain. It needs a name such as cards.example.org, with no port or path, and not an" \
            "IP address. Give a name that has accents in its xn-- form."
    [[ ! $name =~ (^|\.)example\.(org|com|net)$ ]] || refuse "$name is only the manual's example. Give your own domain."
    echo "$name"
}

choose_domain() {
    local kept given=""
    kept=$(setting DURBAN_URL)
    [[ -n $1$kept ]] || { check_root; refuse "$USAGE"; }
    [[ -z $1 ]] || given=$(plain_domain "$1") || exit
    [[ -z $kept ]] || kept=$(plain_domain "$kept") || exit
    [[ -z $given || -z $kept || $given == "$kept" ]] ||
        refuse "This machine's site is at $kept. To upgrade it, give no domain. To move it to $given, change" \
            "DURBAN_URL in $SETTINGS first: see \"Changing a setting\" in docs/deploying.md."
    echo "${given:-$kept}"
}

check_root() {
    [[ $(id -u) == 0 ]] || refuse "This needs root. Put sudo before the command."
}

check_system() {
    local system
    system=$(source "$OS_RELEASE" && echo "$ID ${VERSION_ID-}") || true
    [[ $system == "debian 12" || $system == "debian 13" ]] ||
        refuse "This needs Debian 12 or 13, and this machine has ${system:-something else}. Elsewhere, use Docker" \
            "Compose: see docs/deploying.md."
    [[ $(uname -m) == x86_64 || $(uname -m) == aarch64 ]] || refuse "This needs a 64-bit Debian, on a PC or ARM."
    # Where there is none, Debian's own is installed.
    [[ ! -e $PYTHON ]] || "$PYTHON" -c 'import sys; sys.exit(sys.version_info < (3, 11))' ||
        refuse "$PYTHON is not Python 3.11 or later. Put Debian's back: apt-get install --reinstall python3-minimal"
}

check_systemd() {
    [[ -d /run/systemd/system ]] || refuse "This needs systemd, which is not running here. Is this a container?"
}

check_not_taken() {
    [[ ! -e $HOME_DIR/pyvenv.cfg ]] ||
        refuse "This machine's site was set up by hand, with the older recipe, so this command leaves it alone. It" \
            "goes on working: upgrade it as \"By hand, with systemd\" in docs/deploying.md says."
    # This folder is the first thing that an install makes.
    [[ ! -d $HOME_DIR/releases ]] || return 0
    local path
    for path in "$HOME_DIR" "$DATA" "$SETTINGS" "$UNITS/durban-league.service" "$COMMAND" "$OUR_CADDYFILE"; do
        [[ ! -e $path && ! -L $path ]] ||
            refuse "$path is there already, and this command did not make it. If it belongs to a site that was set" \
                "up by hand, see \"By hand, with systemd\" in docs/deploying.md. If not, move it away."
    done
    ! getent passwd durban-league >/dev/null && ! getent group durban-league >/dev/null ||
        refuse "A user or group named durban-league is there already, and the site needs that name. Rename it."
}

caddyfile_is_debians() {
    dpkg-query --show --showformat '${Conffiles}\n' caddy 2>/dev/null |
        grep -F " $CADDYFILE $(md5sum <"$CADDYFILE" | cut -d' ' -f1)" >/dev/null
}

check_caddy() {
    [[ ! -e $CADDYFILE ]] || caddyfile_is_debians || grep -qxF "import $OUR_CADDYFILE" "$CADDYFILE" ||
        refuse "$CADDYFILE holds someone's own set-up, so this command leaves it alone. Use a fresh machine, or put" \
            "the site behind your Caddy yourself: see \"By hand, with systemd\" in docs/deploying.md."
}

check_port() {
    local port=$1 service=$2 listeners
    listeners=$(ss --no-header --listening --tcp --numeric --processes "sport = :$port")
    [[ -z $listeners || $listeners == *"pid=$(systemctl show --value --property MainPID "$service"),"* ]] ||
        refuse "The site needs port $port, which $(grep -Po '\(\("\K[^"]+' <<<"$listeners" | head -1) is using." \
            "Stop that program, or use a fresh machine."
}

check_disk() {
    local folder=$1 needed=$2 free
    free=$(df --output=avail --block-size=1M "$folder" | tail -1)
    ((free >= needed)) || refuse "This needs $needed MB free in $folder, which has $((free)) MB. Make room, and run it again."
}

check_machine() {
    check_root
    check_system
    check_not_taken
    check_systemd
    check_caddy
    check_port 80 caddy
    check_port 443 caddy
    check_port 8000 durban-league
    check_disk /opt 1000
    # An upgrade copies the database twice, and undoing it twice more.
    local size=0
    [[ ! -e $DATA/db.sqlite3 ]] || size=$(du --block-size=1M "$DATA/db.sqlite3" | cut -f1)
    check_disk /var/lib $((1000 + 5 * size))
}
