"""What a host and a player go through, in order. One match is in play from the first stage to the last."""

import re
import subprocess

from tests.support.processes import wait_until
from tests.vm.guest import PATIENCE
from tests.vm.image import CLONE, ROOT
from tests.vm.player import DOMAIN, Player

# The guest has no network, and a full cache.
INSTALL = f"UV_OFFLINE=1 {CLONE}/deploy/install.sh"
AUTHORITY = "/var/lib/caddy/.local/share/caddy/pki/authorities/local/root.crt"
SETTINGS = "/etc/durban-league.env"
HALFWAY = "/var/lib/durban-league/halfway"
# Without its sessions, the site would not show the player their hand again.
HARM = "DELETE FROM django_session"
MIGRATION = """
import pathlib, time
from django.db import migrations

class Migration(migrations.Migration):
    atomic = False
    dependencies = [("accounts", "{last}")]
    operations = [migrations.RunSQL("{sql}"), migrations.RunPython(lambda *_: {then})]
"""

STAGES = {}


def stage(function):
    STAGES[function.__name__] = function


class Site:
    """`notes` is what the host and the players remember. It is saved with each snapshot."""

    def __init__(self, guest, notes):
        self.guest, self.run, self.notes = guest, guest.run, notes

    def person(self, name="player"):
        return Player(self.guest, self.notes["authority"], self.notes.setdefault(name, {}))

    def play(self, moves):
        self.notes["position"] = self.person().play(self.notes["room"], moves)
        print(self.notes["position"], flush=True)

    def plays_on(self):
        """From the position that the player last saw."""
        seen = self.notes["position"]
        self.play(0)
        assert self.notes["position"] == seen
        self.play(1)
        assert self.notes["position"]["moves"] > seen["moves"]

    def release(self):
        """The one that the server's process runs from."""
        main = "$(systemctl show --value --property MainPID durban-league)"
        return re.search(r"releases/\w+", self.run(f"grep -am1 releases/ /proc/{main}/maps").stdout)[0]

    def add_migration(self, name, last, sql, then="None"):
        migration = MIGRATION.format(last=last, sql=sql, then=then).encode()
        self.run(f"cat >{CLONE}/accounts/migrations/{name}.py", send=migration)

    def pull(self):
        """A later release, with a migration of its own."""
        self.guest.pull()
        last = max((ROOT / "accounts/migrations").glob("0*.py")).stem
        self.add_migration("9998_later", last, "CREATE TABLE later (id integer)")

    def pull_harmful_migration(self, then):
        self.pull()
        self.add_migration("9999_harmful", "9998_later", HARM, then)

    def fails_to_upgrade(self, reason):
        before = self.release()
        result = self.run(INSTALL, check=False)
        assert result.returncode
        assert reason in result.stdout
        assert "The old site is running" in result.stdout
        assert self.release() == before
        self.plays_on()


@stage
def boot(site):
    site.run("cat /etc/debian_version; python3 --version; caddy version; systemctl --version | head -1")


@stage
def install(site):
    site.guest.pull()
    said = site.run(f"{INSTALL} HTTPS://{DOMAIN.title()}/").stdout
    site.notes["link"] = re.search(rf"https://{DOMAIN}(/setup/\S+/)", said)[1]
    site.notes["authority"] = site.run(f"cat {AUTHORITY}", quiet=True).stdout


@stage
def first_visits(site):
    admin = site.person("admin")
    admin.submit(site.notes["link"], "[name=password]", username="Host", password="eight of spades, twice")
    club = admin.submit("/clubs/new/", "[name=weekly]", name="Friday Eights")
    assert "invitation" in admin.ask(club).page.get_text()
    site.notes["room"] = site.person().submit("/", "[aria-describedby=play-now-means]")
    site.play(2)


@stage
def reboot(site):
    site.run("install -d -o durban-league -m 700 /mnt/second")
    site.run(f"printf '%s\\n' DURBAN_PACE=0 DURBAN_BACKUP_DIR=/mnt/second >>{SETTINGS}")
    before = site.guest.boot_id()
    site.run("systemctl reboot", check=False)
    wait_until(lambda: site.guest.boot_id() != before, PATIENCE, "the reboot")
    site.plays_on()


@stage
def power_cut(site):
    site.play(1)
    site.guest.cut_power()
    site.guest.power_on()
    site.plays_on()


@stage
def upgrade(site):
    site.run("printf '%s\\n' 'http://other.localhost {' 'respond theirs' '}' >>/etc/caddy/Caddyfile")
    theirs = f"md5sum {SETTINGS} /etc/caddy/Caddyfile"
    before, files = site.release(), site.run(theirs).stdout
    site.pull()
    assert "/setup/" not in site.run(INSTALL).stdout
    assert site.release() != before
    assert site.run(theirs).stdout == files
    site.plays_on()


@stage
def failed_migration(site):
    site.pull_harmful_migration("1 / 0")
    site.fails_to_upgrade("ZeroDivisionError")


@stage
def restore(site):
    """With files in /root, which the site's user cannot enter."""
    site.run("durban-league backup 'my $1 copy.sqlite3'")
    backed_up = site.notes["position"]
    site.play(1)
    site.run("durban-league restore 'my $1 copy.sqlite3'")
    site.notes["position"] = backed_up
    site.plays_on()
    site.run("ls /mnt/second/durban-league-*")


@stage
def failed_build(site):
    site.pull()
    site.run(f"echo 'not toml' >{CLONE}/uv.lock")
    site.fails_to_upgrade("uv.lock")


@stage
def power_cut_in_an_upgrade(site):
    before = site.release()
    site.pull_harmful_migration(f"(pathlib.Path('{HALFWAY}').touch(), time.sleep({PATIENCE}))")
    with subprocess.Popen(site.guest.ssh(INSTALL)) as installer:
        try:
            site.run(f"until test -e {HALFWAY}; do sleep 2; done")
            site.guest.cut_power()
        finally:
            installer.kill()
    site.guest.power_on()
    site.plays_on()
    assert site.release() == before


@stage
def no_pages(site):
    site.pull_harmful_migration("None")
    site.run(f"echo '{{% broken %}}' >{CLONE}/templates/rooms/home.html")
    site.fails_to_upgrade("does not serve its pages")


@stage
def end_of_the_match(site):
    site.play(10_000)
    assert site.notes["position"]["over"]
