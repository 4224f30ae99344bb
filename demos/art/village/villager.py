"""The villager: a skinned glTF model that idles, walks and jumps."""

import base64
import json
import math
import struct
from collections.abc import Callable, Sequence

# name, parent, position at rest
JOINTS = [
    ("hips", -1, (0.0, 0.8, 0.0)),
    ("chest", 0, (0.0, 1.0, 0.0)),
    ("head", 1, (0.0, 1.35, 0.0)),
]
for side, sign in (("left", 1), ("right", -1)):
    JOINTS += [
        (f"{side} thigh", 0, (sign * 0.12, 0.8, 0.0)),
        (f"{side} shin", len(JOINTS), (sign * 0.12, 0.42, 0.0)),
        (f"{side} arm", 1, (sign * 0.29, 1.28, 0.0)),
    ]
SKIN, TUNIC, HAT = 0xF2C29B, 0xD8433A, 0xF0CF6E

# Each limb is a colour, an x and z, and rings of (radius, height, joint, joint), from the bottom up.
Ring = tuple[float, float, int, int]
LIMBS: list[tuple[int, float, float, list[Ring]]] = [
    (
        TUNIC,
        0,
        0,
        [
            (0.28, 0.68, 0, 0),
            (0.21, 0.95, 0, 1),
            (0.25, 1.27, 1, 1),
            (0.08, 1.38, 1, 2),
        ],
    ),
    (SKIN, 0, 0, [(0.1, 1.35, 1, 2), (0.19, 1.46, 2, 2), (0.19, 1.66, 2, 2)]),
    (SKIN, 0, 0.19, [(0.04, 1.48, 2, 2), (0.02, 1.56, 2, 2)]),
    (HAT, 0, 0, [(0.38, 1.64, 2, 2), (0.19, 1.7, 2, 2), (0.13, 1.87, 2, 2)]),
    (0x8A5A34, 0, -0.26, [(0.13, 0.92, 1, 1), (0.17, 1.05, 1, 1), (0.13, 1.27, 1, 1)]),
]
for thigh, sign in ((3, 1), (6, -1)):
    shin, arm = thigh + 1, thigh + 2
    LIMBS += [
        (
            0x3D5A8C,
            sign * 0.12,
            0,
            [
                (0.07, 0.15, shin, shin),
                (0.09, 0.42, thigh, shin),
                (0.11, 0.8, thigh, 0),
            ],
        ),
        (
            0x4A3122,
            sign * 0.12,
            0.03,
            [(0.12, 0, shin, shin), (0.09, 0.18, shin, shin)],
        ),
        (
            TUNIC,
            sign * 0.3,
            0,
            [(0.06, 0.88, arm, arm), (0.09, 1.2, arm, arm), (0.06, 1.32, arm, 1)],
        ),
        (SKIN, sign * 0.3, 0, [(0.05, 0.76, arm, arm), (0.06, 0.88, arm, arm)]),
        (0x202028, sign * 0.075, 0.165, [(0.025, 1.55, 2, 2), (0.025, 1.6, 2, 2)]),
    ]


def idle(phase: float) -> list[float]:
    sway = 0.04 * math.sin(phase)
    return [0, sway, -sway, 0, 0, 2 * sway, 0, 0, 2 * sway]


def walk(phase: float) -> list[float]:
    swing, lift = 0.75 * math.sin(phase), math.cos(phase)
    return [
        0,
        0.14,
        -0.1,
        swing,
        max(0.1, -1.1 * lift),
        -swing,
        -swing,
        max(0.1, 1.1 * lift),
        swing,
    ]


def jump(_: float) -> list[float]:
    return [0, 0.1, -0.2, -0.9, 1.2, -2.4, 0.3, 0.7, -2.4]


def villager() -> str:
    data, views, accessors = bytearray(), [], []

    def accessor(
        kind: str, code: str, rows: Sequence[Sequence[float]], **more: object
    ) -> int:
        packed = b"".join(struct.pack(f"<{len(row)}{code}", *row) for row in rows)
        views.append({"buffer": 0, "byteOffset": len(data), "byteLength": len(packed)})
        data.extend(packed + bytes(-len(packed) % 4))
        component = {"f": 5126, "H": 5123, "B": 5121}[code]
        accessors.append(
            {
                "bufferView": len(views) - 1,
                "componentType": component,
                "type": kind,
                "count": len(rows),
                **more,
            }
        )
        return len(accessors) - 1

    positions: list[list[float]] = []
    colors, joints, corners = [], [], []
    for color, x, z, rings in LIMBS:
        closed = [(0.0, *rings[0][1:]), *rings, (0.0, *rings[-1][1:])]
        for number, (radius, y, first, second) in enumerate(closed):
            start = len(positions)
            for step in range(8):
                turn = math.tau * (step + 0.5) / 8
                positions.append(
                    [x + radius * math.sin(turn), y, z + radius * math.cos(turn)]
                )
                colors.append(
                    [
                        round(255 * (channel / 255) ** 2.2)
                        for channel in color.to_bytes(3, "big")
                    ]
                    + [255]
                )
                joints.append([first, second, 0, 0])
                here, after = start + step, start + (step + 1) % 8
                corners += (
                    [here - 8, after - 8, after, here - 8, after, here]
                    if number
                    else []
                )
    weights = [
        [255, 0, 0, 0] if first == second else [128, 127, 0, 0]
        for first, second, *_ in joints
    ]
    attributes = {
        "POSITION": accessor(
            "VEC3",
            "f",
            positions,
            min=[*map(min, *positions)],
            max=[*map(max, *positions)],
        ),
        "COLOR_0": accessor("VEC4", "B", colors, normalized=True),
        "JOINTS_0": accessor("VEC4", "B", joints),
        "WEIGHTS_0": accessor("VEC4", "B", weights, normalized=True),
    }

    def animation(
        pose: Callable[[float], list[float]], seconds: float
    ) -> dict[str, object]:
        times = accessor(
            "SCALAR",
            "f",
            [[seconds * key / 12] for key in range(13)],
            min=[0],
            max=[seconds],
        )
        tracks = zip(*(pose(math.tau * key / 12) for key in range(13)))
        turns = [
            accessor(
                "VEC4", "f", [[math.sin(a / 2), 0, 0, math.cos(a / 2)] for a in track]
            )
            for track in tracks
        ]
        return {
            "name": pose.__name__,
            "samplers": [{"input": times, "output": output} for output in turns],
            "channels": [
                {"sampler": node, "target": {"node": node, "path": "rotation"}}
                for node in range(len(turns))
            ],
        }

    nodes: list[dict[str, object]] = []
    for index, (name, parent, place) in enumerate(JOINTS):
        origin = JOINTS[parent][2] if parent >= 0 else (0, 0, 0)
        children = [child for child, joint in enumerate(JOINTS) if joint[1] == index]
        nodes.append(
            {
                "name": name,
                "translation": [round(a - b, 3) for a, b in zip(place, origin)],
            }
        )
        nodes[-1].update({"children": children} if children else {})
    binds = [
        [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -x, -y, -z, 1]
        for _, _, (x, y, z) in JOINTS
    ]
    document = {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0, len(nodes)]}],
        "nodes": [*nodes, {"mesh": 0, "skin": 0}],
        "meshes": [
            {
                "primitives": [
                    {
                        "attributes": attributes,
                        "indices": accessor("SCALAR", "H", [[c] for c in corners]),
                    }
                ]
            }
        ],
        "skins": [
            {
                "joints": list(range(len(JOINTS))),
                "inverseBindMatrices": accessor("MAT4", "f", binds),
            }
        ],
        "animations": [animation(idle, 3), animation(walk, 0.6), animation(jump, 1)],
        "accessors": accessors,
        "bufferViews": views,
        "buffers": [
            {
                "byteLength": len(data),
                "uri": "data:application/octet-stream;base64,"
                + base64.b64encode(data).decode(),
            }
        ],
    }
    return json.dumps(document, separators=(",", ":")) + "\n"
