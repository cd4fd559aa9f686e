from pathlib import Path

import pytest

import pocket52.host_sim  # noqa: F401  (the firmware's modules need its `micropython`)

SHARED = Path(__file__).resolve().parents[2] / "shared"


@pytest.fixture(scope="session")
def shared():
    """The reference data beside the checkout. Tests that use it carry the `shared` mark."""
    if not SHARED.is_dir():
        pytest.fail(f"the reference data is not at {SHARED}")
    return SHARED
