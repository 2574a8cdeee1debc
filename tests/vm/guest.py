"""A virtual machine with no way out, and two ports forwarded from loopback."""

import socket
import subprocess
import time

from tests.support.processes import free_port, wait_until
from tests.vm import image

PATIENCE = 1800


class Guest:
    def __init__(self, folder, suite):
        self.folder, self.suite = folder, suite
        self.disk = folder / f"{suite}.qcow2"
        self.ssh_port, self.https_port = free_port(), free_port()
        self.process = None
        self.accelerator = "kvm" if self._kvm_works() else "tcg"

    def _qemu(self, accelerator, log):
        boot = self.folder / f"root-{self.suite}/boot"
        return [
            *("qemu-system-x86_64", "-accel", accelerator, "-m", "1024", "-smp", "2", "-nodefaults"),
            *("-cpu", "host" if accelerator == "kvm" else "Nehalem", "-display", "none"),
            *("-kernel", max(boot.glob("vmlinuz-*")), "-initrd", max(boot.glob("initrd.img-*"))),
            *("-append", "root=/dev/vda rw console=ttyS0 mitigations=off", "-serial", f"file:{log}"),
        ]

    def _kvm_works(self):
        """Inside another virtual machine, KVM may be offered and then run nothing."""
        log = self.folder / "kvm.log"
        log.write_text("")
        with subprocess.Popen(self._qemu("kvm", log), stderr=subprocess.DEVNULL) as probe:
            time.sleep(4)
            probe.kill()
        return "Linux version" in log.read_text(errors="replace")

    def power_on(self, snapshot=None):
        forwards = f"hostfwd=tcp:127.0.0.1:{self.ssh_port}-:22,hostfwd=tcp:127.0.0.1:{self.https_port}-:443"
        command = self._qemu(self.accelerator, self.folder / "console.log")
        command += ["-drive", f"file={self.disk},if=virtio", "-device", "virtio-rng-pci"]
        command += ["-nic", f"user,model=virtio-net-pci,restrict=on,{forwards}"]
        command += ["-monitor", f"unix:{self.folder}/monitor,server,nowait"]
        self.process = subprocess.Popen(command + (["-loadvm", snapshot] if snapshot else []))
        self.boot_id()
        if snapshot:
            self.run(f"date --set @{time.time():.0f}")

    def cut_power(self):
        """Whatever the guest has not yet written to its disk is lost."""
        if self.process:
            self.process.kill()
            self.process.wait()

    def boot_id(self):
        def read():
            assert self.process.poll() is None, "QEMU has stopped."
            return self.run("cat /proc/sys/kernel/random/boot_id", check=False, quiet=True).stdout

        return wait_until(lambda: len(said := read()) == 37 and said, PATIENCE, "the guest to boot")

    def snapshot(self, name):
        with socket.socket(socket.AF_UNIX) as monitor:
            monitor.connect(str(self.folder / "monitor"))
            monitor.sendall(f"savevm {name}\n".encode())
            said = b""
            while said.count(b"(qemu)") < 2:
                said += monitor.recv(4096)
        assert b"Error" not in said, said

    def ssh(self, script):
        options = "StrictHostKeyChecking=no UserKnownHostsFile=/dev/null LogLevel=error ConnectTimeout=15"
        options += " BatchMode=yes IdentitiesOnly=yes KexAlgorithms=curve25519-sha256"
        flags = [f"-o{one}" for one in options.split()]
        login = ["-F", "none", "-i", self.folder / "key", "-p", str(self.ssh_port), "root@127.0.0.1"]
        return ["ssh", *flags, *login, f"set -e; {script}"]

    def run(self, script, *, send=b"", check=True, quiet=False):
        result = subprocess.run(
            self.ssh(script), input=send, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, timeout=PATIENCE
        )
        result.stdout = result.stdout.decode()
        if not quiet:
            print(f"# {script}\n{result.stdout}", end="", flush=True)
        assert not (check and result.returncode), f"That ended with {result.returncode}."
        return result

    def pull(self):
        """As `git pull` would."""
        script = f"rm -r {image.CLONE}; mkdir {image.CLONE}; tar --extract --directory {image.CLONE}"
        self.run(script, send=image.source_archive(), quiet=True)
