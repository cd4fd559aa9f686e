"""Saved records on a PC, which has room to read any of them whole."""

from io import BytesIO

from pocket52.storage import envelope


def unwrap(name: str, data: bytes) -> bytes:
    """Raises ValueError if the record is damaged, and `envelope.Newer`."""
    contents = envelope.read(name, BytesIO(data), 0, None, None, len(data))
    if contents is None:
        raise ValueError
    return contents
