"""A Debian disk for the guest. It is made on the host, where unpacking and compiling are not emulated."""

import os
import shutil
import ssl
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CLONE = "/root/durban-league"
PACKAGES = "systemd-sysv,udev,dbus,linux-image-cloud-amd64,openssh-server,ca-certificates,iproute2"
FILES = {
    "etc/fstab": "/dev/vda / ext4 defaults 0 1\n",
    "etc/hostname": "guest\n",
    "etc/hosts": "127.0.0.1 localhost guest\n",
    "etc/systemd/network/guest.network": "[Match]\nType=ether\n[Network]\nAddress=10.0.2.15/24\n"
    "LinkLocalAddressing=no\n",
    "etc/ssh/sshd_config.d/guest.conf": "UsePAM no\n",
}
# The installer's own downloading steps. They leave Debian's packages and a full cache, and no site.
DOWNLOAD = f"""
source {CLONE}/deploy/install.sh
install_packages
release=/tmp/release
build_release
rm -r $release
python3 -m compileall -qq $CACHE/packages/archive-v0 || true
systemctl enable systemd-networkd
systemctl mask apt-daily.timer apt-daily-upgrade.timer e2scrub_reap.service getty.target
"""


def run(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, **options).stdout


def source_archive():
    """The working tree, as a clone of it would be."""
    names = run("git", "ls-files", "-zco", "--exclude-standard", ":!tests", ":!docs", cwd=ROOT)
    return run("tar", "--create", "--null", "--files-from=-", input=names, cwd=ROOT)


def mirror():
    if given := os.environ.get("DEBIAN_MIRROR"):
        return [given]
    listed = run("apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian", text=True).split()
    return [one for one in listed if one.startswith("http")][:1]  # or else debootstrap's own


def build(folder, suite):
    root = folder / f"root-{suite}"
    if not root.exists():
        draft = folder / "unfinished"
        shutil.rmtree(draft, ignore_errors=True)
        run("debootstrap", "--variant=minbase", f"--include={PACKAGES}", suite, draft, *mirror())
        draft.rename(root)
    if not (folder / "key").exists():
        run("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", folder / "key")
    for name, text in (FILES | {"root/.ssh/authorized_keys": (folder / "key.pub").read_text()}).items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    clone = root / CLONE.lstrip("/")
    shutil.rmtree(clone, ignore_errors=True)
    clone.mkdir()
    run("tar", "--extract", "--directory", clone, input=source_archive())
    download(root)
    disk = folder / f"{suite}.raw"
    disk.unlink(missing_ok=True)
    run("mke2fs", "-q", "-t", "ext4", "-E", "lazy_itable_init=0", "-d", root, disk, "6G")
    run("qemu-img", "create", "-f", "qcow2", "-F", "raw", "-b", disk, disk.with_suffix(".qcow2"))


def download(root):
    """With this machine's proxy, package index and trusted certificates."""
    bundle = "/etc/ssl/certs/ca-certificates.crt"
    shutil.copyfile(ssl.get_default_verify_paths().cafile or bundle, root / bundle.lstrip("/"))
    shutil.copyfile("/etc/resolv.conf", root / "etc/resolv.conf")
    passed = ("_PROXY", "_INDEX", "_INDEX_URL")
    env = {name: value for name, value in os.environ.items() if name.upper().endswith(passed)}
    env |= {"PATH": "/usr/sbin:/usr/bin", "HOME": "/root", "SSL_CERT_FILE": bundle, "PIP_CERT": bundle}
    # uv reads /proc. The mount ends with the command.
    enter = 'mount -t proc proc "$0/proc" && exec chroot "$0" bash -c "$1"'
    run("unshare", "--mount", "sh", "-c", enter, root, DOWNLOAD, env=env)
