import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]
DECLARED = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
PINNED = (ROOT / "constraints.txt").read_text().splitlines()


def allows(name, version, system, machine):
    platform = {"sys_platform": system, "platform_machine": machine}
    return all(
        version in each.specifier
        for each in map(Requirement, DECLARED + PINNED)
        if canonicalize_name(each.name) == name and (not each.marker or each.marker.evaluate(platform))
    )


def test_an_intel_mac_gets_the_last_cryptography_with_a_wheel_for_it():
    assert allows("cryptography", "48.0.1", "darwin", "x86_64")
    assert not allows("cryptography", "49.0.0", "darwin", "x86_64")


@pytest.mark.parametrize("platform", [("darwin", "arm64"), ("linux", "x86_64")])
def test_other_machines_are_pinned_to_a_newer_one(platform):
    assert not allows("cryptography", "48.0.1", *platform)
