"""The machines of docs/cluster.md, each a folder and a few processes on loopback, set up from that page."""

import os
import re
import shutil
import signal
import subprocess
from pathlib import Path

from tests.pgbouncer import PGBOUNCER
from tests.postgres import USER, freeze, programs, send
from tests.servers import wait_until

GUIDE = Path(__file__).parents[2] / "docs" / "cluster.md"
PASSWORDS = {
    "<password>": "for-canfield",
    "<admin-password>": "for-admin",
    "<secret>": "the-same-on-every-node",
}


class Machine:
    def __init__(self, name, folder, ports):
        """`ports` gives the free port that stands for a machine's name and a port in the guide."""
        self.name, self.folder, self.ports = name, folder, ports
        self.processes = []
        for path in ("etc/patroni", "etc/pgbouncer", "var/lib/postgresql", "var/run/postgresql"):
            (folder / path).mkdir(parents=True)

    def block(self, title):
        """The guide's block with that first line, filled in for this machine."""
        text = re.search(rf"^((?:#|;|--) {re.escape(title)}\n.*?)^```", GUIDE.read_text(), re.S | re.M)[1]
        text = text.replace("<name>", self.name).replace("<here>", f"<{self.name}>")
        text = re.sub(r"\b6432\b", lambda _: str(self.ports(self.name, 6432)), text)
        text = re.sub(r"<(db\d)>:(\d+)", lambda m: f"127.0.0.1:{self.ports(m[1], int(m[2]))}", text)
        text = re.sub(r"/(etc|var)/", rf"{self.folder}/\1/", text)
        for blank, value in {**PASSWORDS, "/usr/lib/postgresql/15/bin": str(programs())}.items():
            text = text.replace(blank, value)
        assert not re.search(r"<[\w-]+>", text), text
        return text

    def settings(self, title):
        return dict(line.split("=", 1) for line in self.block(title).splitlines()[1:])

    def install(self, path):
        file = self.folder / path.lstrip("/")
        file.write_text(self.block(path))
        return file

    def start(self, *command, **environment):
        if USER and not self.processes:
            for path in (self.folder, *self.folder.rglob("*")):
                shutil.chown(path, USER)
        environment |= {"PATH": os.environ["PATH"], "HOME": str(self.folder)}
        with (self.folder / f"{Path(command[0]).name}.log").open("w") as log:
            self.processes.append(
                subprocess.Popen(command, env=environment, cwd=self.folder, user=USER, stdout=log, stderr=log)
            )

    def start_database(self):
        patroni_settings = self.install("/etc/patroni/config.yml")
        self.start("etcd", **self.settings("/etc/default/etcd"))
        self.start("patroni", patroni_settings)

    def start_pgbouncer(self):
        names = ("pgbouncer.ini", "follow-primary.sh", "userlist.txt")
        settings, script, _ = (self.install(f"/etc/pgbouncer/{name}") for name in names)
        (self.folder / "etc/pgbouncer/primary.ini").touch()
        self.start(PGBOUNCER, settings)
        wait_until((self.folder / "var/run/postgresql/pgbouncer.pid").exists)
        self.start("sh", script)

    def die(self):
        """kill -9 of all its processes at one moment, as a loss of power would be."""
        if not self.processes:
            return
        running = [process.pid for process in self.processes if process.poll() is None]
        doomed = [each for process in running for each in freeze(process)]
        postmaster = self.folder / "var/lib/postgresql/canfield/postmaster.pid"  # which leaves its parent
        if postmaster.exists() and (lines := postmaster.read_text().split()):
            doomed += freeze(abs(int(lines[0])))  # negative while initdb runs
        send(signal.SIGKILL, doomed)
        while self.processes:
            self.processes.pop().wait()

    def last_words(self):
        logs = {log.name: log.read_text().splitlines()[-20:] for log in self.folder.glob("*.log")}
        return "\n".join(f"{self.name} {name}: {line}" for name, lines in logs.items() for line in lines)
