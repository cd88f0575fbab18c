"""The first release, installed from git with its own pins, to measure against."""

import subprocess
import sys
from pathlib import Path

COMMIT = "6b119ce"
CHECKOUT = Path(__file__).parent.parent


def installed() -> Path:
    """Its `canfield` command. It is installed once, inside this environment's folder."""
    folder = Path(sys.prefix) / f"release-{COMMIT}"
    command, pins = folder / "bin/canfield", folder / "constraints.txt"
    if not command.exists():
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        pins.write_bytes(subprocess.check_output(["git", "show", f"{COMMIT}:constraints.txt"], cwd=CHECKOUT))
        wanted = [f"git+{CHECKOUT.as_uri()}@{COMMIT}", "psycopg[binary]"]
        subprocess.run([folder / "bin/pip", "install", "--quiet", "--constraint", pins, *wanted], check=True)
    return command
