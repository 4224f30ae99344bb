#!/usr/bin/env python3
"""Draws a moving, textured sprite on a `tickreel serve`, with the standard library alone.

Usage: client.py SOCKET [TICKS]. docs/wire-protocol.md explains every byte.
"""

import socket
import struct
import sys
import time
from io import BufferedReader

NONE = 0xFFFFFFFF
TEXTURE = struct.pack("<II", 0, 0)


def send(link: socket.socket, body: bytes, frame: bytes = b"", blob: bytes = b"") -> None:
    blobs = struct.pack("<II", NONE, len(blob)) + blob if blob else b""
    link.sendall(struct.pack("<III", len(body), bool(blob), len(frame)) + body + frame + blobs)


def receive(replies: BufferedReader) -> bytes:
    length, _, _ = struct.unpack("<III", replies.read(12))
    return replies.read(length)


def position(tick: int) -> tuple[float, float]:
    return 40 + abs((tick * 2 + 240) % 480 - 240), 120


def frame(tick: int) -> bytes:
    stage = struct.pack("<B2fB", 0, 320, 240, 0)
    clear = struct.pack("<B4BB", 2, 20, 24, 43, 255, 0)
    canvas = struct.pack("<B4f8f", 3, 0, 0, 320, 240, *(160, 120, 1, 0) * 2)
    look = b"\x01" + TEXTURE + struct.pack("<4f4f2fBB", 0, 0, 1, 1, -32, -32, 32, 32, 0, 0, 0, 1)
    place = struct.pack("<4f4B", *position(tick - 1), *position(tick), 255, 255, 255, 255)
    return stage + clear + canvas + b"\x0b" + look + struct.pack("<I", 1) + place


def main() -> None:
    ticks = int(sys.argv[2]) if len(sys.argv) > 2 else 600
    link = socket.socket(socket.AF_UNIX)
    link.connect(sys.argv[1])
    replies = link.makefile("rb")
    link.sendall(b"TKWP" + struct.pack("<I", 1))
    if (theirs := replies.read(8)) != b"TKWP" + struct.pack("<I", 1):
        sys.exit(f"the server speaks another version: {theirs!r}")

    send(link, struct.pack("<BI6sI2I", 0, 6, b"Python", 60, 320, 240))
    tag, width, height, _, _, every_frame = struct.unpack("<B2IfBB", receive(replies))
    assert tag == 0, "the server's first message is a Welcome"

    # Create, a texture of 2x2, nearest, clamped, no mipmaps, an image in blob 0.
    create = b"\x00" + TEXTURE + struct.pack("<B2I3BBI", 0, 2, 2, 1, 0, 0, 0, 0)
    texels = bytes.fromhex("ef476fff ffd166ff 06d6a0ff 4cc9f0ff")
    send(link, struct.pack("<BI", 3, 1) + create, blob=texels)
    for tick in range(ticks):
        send(link, struct.pack("<BQ2II2I", 1, tick, width, height, 16667, 0, 0), frame(tick))
        if not every_frame:
            time.sleep(1 / 60)
            discard_input(link)
    send(link, b"\x06")


def discard_input(link: socket.socket) -> None:
    try:
        link.recv(1 << 16, socket.MSG_DONTWAIT)
    except BlockingIOError:
        pass


if __name__ == "__main__":
    main()
