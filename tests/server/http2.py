"""Enough of HTTP/2 for a client that starts one request and then stalls."""

PREFACE = b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n"
HEADERS, RESET, SETTINGS, WINDOW_UPDATE, UNKNOWN = 1, 3, 4, 8, 99
END_STREAM, END_HEADERS = 1, 4
INITIAL_WINDOW_SIZE = 4


def frame(kind, payload=b"", flags=0, stream=0):
    return len(payload).to_bytes(3) + bytes([kind, flags]) + stream.to_bytes(4) + payload


IGNORED = frame(UNKNOWN)


def request(method, path, name):
    """A new connection's bytes. They let the answer be of any size, and a POST's body never comes."""
    fields = {":method": method, ":scheme": "https", ":path": path, ":authority": "localhost"}
    literals = (
        f"\0{len(field):c}{field}{len(value):c}{value}"
        for field, value in {**fields, "test-name": name}.items()
    )
    flags = END_HEADERS if method == "POST" else END_HEADERS | END_STREAM
    window = (2**30).to_bytes(4)
    return (
        PREFACE
        + frame(SETTINGS, INITIAL_WINDOW_SIZE.to_bytes(2) + window)
        + frame(WINDOW_UPDATE, window)
        + frame(HEADERS, "".join(literals).encode(), flags, stream=1)
    )


def is_reset(sock):
    """Waits until the request is answered or reset, and says which."""
    with sock.makefile("rb") as frames:
        while (head := frames.read(9))[3] not in (HEADERS, RESET):
            frames.read(int.from_bytes(head[:3]))
    return head[3] == RESET
