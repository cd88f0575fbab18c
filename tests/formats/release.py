"""The files that release 1.0.0 wrote. They are never regenerated: a later format gets a folder of its own."""

import gzip
import json
from pathlib import Path

FOLDER = Path(__file__).parent / "1"
CHECKSUMS = {
    "answers.json": "9a4ea076ab30a5465effce2efce08f3de53a02ae9a9c1e610742d162734789ed",
    "canfield.db.gz": "1cba54ad7ebec72ea5448193bd4b0fdc0198eab866c9351be7bf11e3e3ec2eba",
    "commands.json": "ce5ce922a31376985faf19ff06c7ed9ae20c1520c441b6a555d1bd1248b8d107",
    "library.json": "fb1dfa44005b7223633712f0255e78cd9f94a5dfe6c866a931f197d862d70364",
    "openapi.json.gz": "2ae65216f8d1127e3c834b27f68209ca19147a62a73c2636f12501e6a8dd627d",
    "postgresql.sql.gz": "1a9a2afb69b6b603e3456a5287e47c17fa7d56e47e36a915dce9e54ab26b23ce",
    "record.json": "75318afa8e47c2dd18358530c5744249c9c23c84983f47b09cd6cf1d008f23c5",
    "settings.json": "5179d2eff6f422e957e5c4378616417120d075a1abdd794d49db0a3025327348",
}


def released(name):
    """A file's contents: unpacked, and parsed if it is JSON."""
    data = (FOLDER / name).read_bytes()
    data = gzip.decompress(data) if name.endswith(".gz") else data
    return json.loads(data) if ".json" in name else data
