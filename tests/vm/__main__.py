"""Runs deploy/install.sh under a real systemd, in QEMU: `make test-vm`. It needs root."""

import argparse
import json
import os
import shutil
import sys
import time
from pathlib import Path

from tests.vm import image
from tests.vm.guest import Guest
from tests.vm.stages import STAGES, Site

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--suite", choices=["bookworm", "trixie"], default="bookworm", help="Debian 12 or 13")
parser.add_argument("--folder", type=Path, default=Path("/var/tmp/durban-league-vm"), help="keeps the disks")
parser.add_argument("--after", choices=STAGES, help="starts from the last run's snapshot of this stage")
parser.add_argument("stages", nargs="*", help=f"only these, of: {' '.join(STAGES)}")
options = parser.parse_args()

if os.geteuid() or not all(map(shutil.which, ["qemu-system-x86_64", "qemu-img", "debootstrap", "ssh"])):
    sys.exit("This needs root, and Debian's qemu-system-x86, qemu-utils, debootstrap and openssh-client.")
options.folder.mkdir(mode=0o700, exist_ok=True)
names = list(STAGES)


def notes_of(stage):
    return options.folder / f"{options.suite}-{stage}.json"


if options.after:
    names = names[names.index(options.after) + 1 :]
else:
    print("Making the guest's disk", flush=True)
    image.build(options.folder, options.suite)
guest = Guest(options.folder, options.suite)
try:
    guest.power_on(options.after)
    site = Site(guest, json.loads(notes_of(options.after).read_text()) if options.after else {})
    for name in options.stages or names:
        began = time.monotonic()
        STAGES[name](site)
        guest.snapshot(name)
        notes_of(name).write_text(json.dumps(site.notes))
        print(f"PASSED {name}, in {time.monotonic() - began:.0f} s ({guest.accelerator})", flush=True)
except Exception:
    if guest.process and guest.process.poll() is None:
        guest.run("journalctl --boot --lines 60 --no-pager", check=False)
    raise
finally:
    guest.cut_power()
