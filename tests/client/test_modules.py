"""Runs the unit tests of the page's modules, which are written for `node --test`."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

NODE = shutil.which("node")


@pytest.mark.skipif(not NODE, reason="Node.js is missing: `apt-get install nodejs` or `brew install node`")
@pytest.mark.parametrize("path", sorted(Path(__file__).parent.glob("*.test.js")), ids=lambda path: path.name)
def test_under_node(path):
    environment = os.environ | {"CANFIELD_TEST_PYTHON": sys.executable}
    done = subprocess.run(
        [NODE, "--test", path], env=environment, capture_output=True, text=True, timeout=120
    )
    assert done.returncode == 0, done.stdout + done.stderr
