"""The real nginx and Caddy on loopback, each set up from its block in docs/proxy.md."""

import os
import re
import shutil
import ssl
import subprocess
from contextlib import closing
from datetime import UTC, datetime, timedelta
from http.client import HTTPSConnection
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from tests.pgbouncer import is_listening
from tests.postgres import free_port
from tests.servers import wait_until

GUIDE = Path(__file__).parents[2] / "docs" / "proxy.md"
CLIENT = "127.0.0.2"
"""Not the proxy's own address, so that the server can tell the two apart."""


def block(path):
    """The guide's block for the file with that path."""
    return re.search(rf"^# {re.escape(path)}\n(.*?)^```", GUIDE.read_text(), re.S | re.M)[1]


def substitute(text, changes):
    for pattern, replacement in changes.items():
        text, count = re.subn(pattern, replacement, text, flags=re.M)
        assert count, f"The guide's block has no {pattern}"
    return text


def write_certificate(certificate_file, key_file):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=localhost")
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number())
        .not_valid_before(now - timedelta(days=1))
        .not_valid_after(now + timedelta(days=30))
        .add_extension(x509.SubjectAlternativeName([x509.DNSName("localhost")]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    certificate_file.write_bytes(certificate.public_bytes(pem))
    key_file.write_bytes(
        key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    )


class Proxy:
    def __init__(self, folder, server_port, changes=None):
        """`changes` maps patterns in the guide's block to their replacements, to shorten a timeout, say."""
        self.folder, self.port = folder, free_port()
        self.certificate, self.key = folder / "fullchain.pem", folder / "key.pem"
        self.changes = {r"127\.0\.0\.1:8000": f"127.0.0.1:{server_port}", **(changes or {})}

    @classmethod
    def program(cls):
        return shutil.which(cls.package, path=f"{os.environ['PATH']}:/usr/sbin")

    @classmethod
    def seconds(cls, directive):
        """A timeout, as the guide has it."""
        return int(re.search(rf"\b{directive} (\d+)s", block(cls.file))[1])

    @staticmethod
    def timeout(directive, seconds):
        """The change that sets a timeout."""
        return {rf"\b{directive} \d+s": f"{directive} {round(seconds * 1000)}ms"}

    @property
    def origin(self):
        return f"https://localhost:{self.port}"

    def __enter__(self):
        write_certificate(self.certificate, self.key)
        command, log = [self.program(), *self.configure()], self.folder / "proxy.log"
        with log.open("w") as output:
            self.process = subprocess.Popen(
                command, env={"HOME": str(self.folder)}, cwd=self.folder, stdout=output, stderr=output
            )
        wait_until(lambda: self.process.poll() is not None or is_listening(self.port))
        assert self.process.poll() is None, log.read_text()
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()

    def connect(self, address=CLIENT, protocols=("http/1.1",)):
        trusting = ssl.create_default_context(cafile=self.certificate)
        trusting.set_alpn_protocols(protocols)
        return HTTPSConnection(
            "localhost", self.port, timeout=60, source_address=(address, 0), context=trusting
        )

    def ask(self, method, path, body=None, headers=None, address=CLIENT):
        """The answer, with its body as `content`. The path and the headers are sent exactly as given."""
        with closing(self.connect(address)) as connection:
            connection.request(method, path, body, headers or {})
            answer = connection.getresponse()
            answer.content = answer.read()
            return answer


class Nginx(Proxy):
    package, file = "nginx", "/etc/nginx/conf.d/canfield.conf"
    timeouts = ("client_header_timeout", "client_body_timeout", "send_timeout")
    idle_timeout = "keepalive_timeout"

    MAIN = """
        daemon off;
        master_process off;
        pid nginx.pid;
        error_log stderr;
        events {{}}
        http {{
            gzip on;  # as in Debian's nginx.conf
            access_log off;
            {temporary_folders}
            {site}
        }}
    """

    def configure(self):
        on_loopback = {
            r"listen 443": f"listen 127.0.0.1:{self.port}",
            r"listen \[::\].*": "",
            r"cards\.example": "localhost",
            r"/etc/ssl/canfield": str(self.folder),
        }
        site = substitute(block(self.file), self.changes | on_loopback)
        kinds = ("client_body", "proxy", "fastcgi", "scgi", "uwsgi")
        folders = " ".join(f"{kind}_temp_path {kind};" for kind in kinds)
        (self.folder / "nginx.conf").write_text(self.MAIN.format(site=site, temporary_folders=folders))
        return "-p", self.folder, "-c", "nginx.conf"


class Caddy(Proxy):
    package, file = "caddy", "/etc/caddy/Caddyfile"
    timeouts = ("read_header", "read_body", "write")
    idle_timeout = "keepalive"

    def configure(self):
        contacting_nothing = {
            r"^\{$": "{\nadmin off\nauto_https off\nocsp_stapling off\nskip_install_trust",
            r"^cards\.example \{": f"{self.origin} {{\nbind 127.0.0.1\ntls {self.certificate} {self.key}",
        }
        site = substitute(block(self.file), self.changes | contacting_nothing)
        (self.folder / "Caddyfile").write_text(site)
        return "run", "--config", "Caddyfile"
