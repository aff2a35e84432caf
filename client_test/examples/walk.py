#!/usr/bin/python3
"""Joins a Lair server, walks in a square, checks each checksum and prints what it sees.
    protoc -I proto --python_out=/tmp proto/lair/v1/protocol.proto
    PYTHONPATH=/tmp client_test/examples/walk.py [HOST:PORT]
"""
import importlib
import socket
import sys
from typing import Any, BinaryIO

pb = importlib.import_module("lair.v1.protocol_pb2")  # Generated, so a type checker cannot see it.


def send(server: socket.socket, **body: Any) -> None:
    data = pb.ClientMessage(**body).SerializeToString()
    size = len(data)  # At most 4,096, so its varint has one byte or two.
    server.sendall(bytes([size] if size < 128 else [size & 127 | 128, size >> 7]) + data)


def receive(stream: BinaryIO) -> Any:
    size = shift = 0
    while byte := stream.read(1):
        size, shift = size | (byte[0] & 127) << shift, shift + 7
        if byte[0] < 128 and len(data := stream.read(size)) == size:
            return pb.ServerMessage.FromString(data)
    raise ConnectionError("the server closed the connection")


def apply(view: list[Any], snapshot: Any, tick: int, elapsed: int) -> list[Any]:
    """Keeps each entity's x and y at the snapshot's tick, so no anchor tick is needed."""
    for entity in view:
        entity.x, entity.y = entity.x + entity.vx * elapsed, entity.y + entity.vy * elapsed
    values, cursor = iter(snapshot.changes), -1
    for head in values:
        entity = view[cursor := cursor + 1 + (head >> 4)]
        for field in ["x", "y", "vx", "vy"] * (head & 1) + ["facing"] * (head >> 1 & 1):
            value = next(values)
            total = getattr(entity, field) + ((value >> 1) ^ -(value & 1))
            setattr(entity, field, total % 256 if field == "facing" else total)
        entity.state = next(values) if head & 4 else entity.state
        entity.health = next(values) if head & 8 else entity.health
    for index, action in zip(snapshot.actions[::3], snapshot.actions[1::3]):
        view[index].action.type, view[index].action.start_tick = action, tick
    by_id, cursor = {entity.id: entity for entity in view}, -1  # A dict keeps the view's order.
    for value in snapshot.left:
        cursor += 1 + (value >> 1)
        del by_id[view[cursor].id]
    by_id.update((entity.id, entity) for entity in snapshot.entities)
    return list(by_id.values())


def checksum(view: list[Any]) -> int:
    h = 0x811C9DC5
    for e in view:
        stats = [word for index, value in enumerate(e.stats) if value for word in (index, value)]
        for word in (e.id, e.kind, e.x, e.y, e.vx, e.vy, e.facing, e.state, e.health,
                     e.action.type, e.action.start_tick, *stats):
            h = (h ^ word) * 0x01000193 & 0xFFFFFFFF
            h ^= h >> 15
    return h


def play(server: socket.socket, stream: BinaryIO) -> None:
    server.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    send(server, hello={"protocol_version": 1, "name": "python"})
    welcome, tick, sequence, checked = pb.Welcome(), 0, 0, 0
    view: list[Any] = []
    while checked < 4:
        message = receive(stream)
        if message.HasField("close"):
            raise ConnectionError(message.close.message)
        if message.HasField("ping"):
            send(server, pong={"nonce": message.ping.nonce})
        if message.HasField("welcome"):
            welcome, view = message.welcome, []
        if message.HasField("snapshot"):
            snapshot, sequence, now = message.snapshot, sequence + 1, message.snapshot.tick or tick + 1
            view, tick = apply(view, snapshot, now, now - tick), now
            x, y = [(1000, 0), (0, 1000), (-1000, 0), (0, -1000)][checked]
            send(server, input={"sequence": sequence, "ack_tick": tick, "move_x": x, "move_y": y})
            if snapshot.HasField("checksum"):
                if snapshot.checksum != checksum(view):
                    raise ConnectionError(f"the checksum differs at tick {tick}")
                checked += 1
                print(f"tick {tick}: checksum ok, {len(view)} in view")
                for e in view:
                    print(f"  {e.name or welcome.kinds[e.kind].name!r} at {e.x / 256:.1f}, {e.y / 256:.1f}")
    send(server, leave=pb.Leave())  # Without it, the server keeps the seat for a while.
    stream.read()  # Until it hangs up.


host, _, port = (sys.argv[1] if len(sys.argv) > 1 else "127.0.0.1:7777").rpartition(":")
try:
    with socket.create_connection((host, int(port)), timeout=15) as connection:
        play(connection, connection.makefile("rb"))
except (OSError, ValueError) as error:
    sys.exit(f"walk.py: {error}")
