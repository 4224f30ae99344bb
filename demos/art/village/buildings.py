"""The village's buildings and trees, as OBJ text with vertex colours."""

import itertools
import math

Point = tuple[float, float, float]

# x, z, degrees turned, width, wall height, wall colour, roof colour
HOUSES = [
    (-9, -7.5, 10, 6, 3.2, 0xFAEBD0, 0xC8553D),
    (9, -8, -15, 5, 4.6, 0xF6D9A8, 0x4F6D8F),
    (-8.5, 8, 100, 5, 3.0, 0xF4C9B8, 0x8F4A3C),
    (9.5, 8, -95, 6, 3.2, 0xFAEBD0, 0xD9803F),
    (-18, -6.5, 0, 5, 3.0, 0xDCE6D0, 0x5E7F6B),
    (18.5, -6, -8, 6, 3.0, 0xFAEBD0, 0xB0483A),
    (-8.5, 17, 85, 6, 4.4, 0xF8E3B4, 0x4F6D8F),
    (7.5, -17.5, -90, 5, 3.0, 0xF4C9B8, 0xC8553D),
]
MILL = (-8, -20)
LAMPS = [(-4, -4), (4, -4), (-4, 4), (4, 4)]
TIMBER, STONE = 0x6B4630, 0xB5AEA4


class Mesh:
    """Faces, placed about a movable origin."""

    def __init__(self) -> None:
        self.lines: list[str] = []
        self.origin: Point = (0, 0, 0)

    def face(self, color: int, corners: list[Point]) -> None:
        left, top, degrees = self.origin
        cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        tint = " ".join(f"{channel / 255:.3f}" for channel in color.to_bytes(3, "big"))
        for x, y, z in corners:
            self.lines.append(
                f"v {left + x * cos + z * sin:.3f} {y:.3f} {top + z * cos - x * sin:.3f} {tint}"
            )
        self.lines.append("f " + " ".join(map(str, range(-len(corners), 0))))

    def loft(self, color: int, low: list[Point], high: list[Point]) -> None:
        """Joins two rings that run counter-clockwise as seen from beyond `high`."""
        for index in range(len(low)):
            self.face(color, [low[index - 1], low[index], high[index], high[index - 1]])
        self.face(color, high)
        self.face(color, low[::-1])

    def box(self, color: int, foot: Point, size: Point) -> None:
        x, y, z = foot
        ring = [
            (x + a * size[0] / 2, y, z + b * size[2] / 2)
            for a, b in ((-1, 1), (1, 1), (1, -1), (-1, -1))
        ]
        self.loft(color, ring, [(a, y + size[1], b) for a, _, b in ring])

    def lathe(self, color: int, sides: int, profile: list[tuple[float, float]]) -> None:
        """Spins (radius, height) pairs, from the bottom up."""
        turns = [math.tau * (index + 0.5) / sides for index in range(sides)]
        rings = [
            [(r * math.sin(turn), y, r * math.cos(turn)) for turn in turns]
            for r, y in profile
        ]
        for low, high in itertools.pairwise(rings):
            for index in range(sides):
                self.face(
                    color, [low[index - 1], low[index], high[index], high[index - 1]]
                )

    def prism(
        self, color: int, half: float, outline: list[tuple[float, float]]
    ) -> None:
        """Draws (z, y) pairs out along x."""
        self.loft(
            color,
            [(half, y, z) for z, y in outline],
            [(-half, y, z) for z, y in outline],
        )

    def roof(
        self, color: int, half: float, reach: float, eaves: float, ridge: float
    ) -> None:
        for low, high in ((-reach, 0.0), (0.0, reach)):
            under = [(z, ridge + (eaves - ridge) * abs(z) / reach) for z in (low, high)]
            self.prism(color, half, under + [(z, y + 0.25) for z, y in under[::-1]])

    def text(self) -> str:
        return "\n".join(self.lines) + "\n"


def house(mesh: Mesh, width: float, top: float, wall: int, tiles: int) -> None:
    mesh.box(STONE, (0, -0.5, 0), (width + 0.2, 1, 4.6))
    mesh.prism(
        wall,
        width / 2,
        [(-2.2, 0.5), (2.2, 0.5), (2.2, top), (0, top + 1.9), (-2.2, top)],
    )
    mesh.roof(tiles, width / 2 + 0.45, 2.75, top - 0.45, top + 1.9)
    mesh.box(TIMBER, (0, 2.35, 0), (width + 0.1, 0.16, 4.5))
    mesh.box(STONE, (width / 4, top + 0.8, -0.7), (0.6, 1.9, 0.6))
    mesh.box(0x8A5230, (0, 0, 2.28), (1.1, 2.1, 0.2))
    for side in (-1, 1):
        for end in (-1, 1):
            mesh.box(
                TIMBER, (side * width / 2, 0.5, end * 2.2), (0.24, top - 0.55, 0.24)
            )
        for sill in (1.1, 2.9) if top > 4 else (1.1,):
            mesh.box(TIMBER, (side * width * 0.3, sill, 0), (1, 1, 4.48))
            mesh.box(0x9FD4F0, (side * width * 0.3, sill + 0.12, 0), (0.76, 0.76, 4.54))
    mesh.box(TIMBER, (0, 1.1, 0), (width + 0.08, 1, 1.2))
    mesh.box(0x9FD4F0, (0, 1.22, 0), (width + 0.14, 0.76, 0.96))


def buildings() -> str:
    mesh = Mesh()
    for x, z, degrees, width, top, wall, tiles in HOUSES:
        mesh.origin = (x, z, degrees)
        house(mesh, width, top, wall, tiles)
    mesh.origin = (*MILL, 0)
    mesh.lathe(0xF2E6D2, 8, [(3, -0.5), (1.9, 9)])
    mesh.lathe(0x8F4A3C, 8, [(1.8, 8.9), (2.4, 8.8), (0, 11.6)])
    mesh.box(TIMBER, (0, 7.8, 2.2), (0.4, 0.4, 1.4))
    mesh.box(0x8A5230, (0, 0, 2.6), (1.1, 2.1, 0.4))
    mesh.origin = (0, 0, 25)
    mesh.lathe(STONE, 10, [(1.2, -0.2), (1.2, 0.8), (0.9, 0.8), (0.9, 0.5)])
    mesh.lathe(0x4A9BD0, 10, [(0.9, 0.5), (0, 0.5)])
    for x in (-1, 1):
        mesh.box(TIMBER, (x * 1.05, 0.8, 0), (0.16, 2, 0.16))
    mesh.roof(0xC8553D, 1.4, 1.1, 2.1, 2.8)
    for x, z in LAMPS:
        mesh.origin = (x, z, 0)
        mesh.box(0x3A3540, (0, 0, 0), (0.1, 1.95, 0.1))
        mesh.lathe(0x3A3540, 4, [(0, 2.45), (0.3, 2.45), (0, 2.75)])
    return mesh.text()


def oak() -> str:
    mesh = Mesh()
    mesh.lathe(TIMBER, 5, [(0.32, 0), (0.2, 2.2)])
    mesh.lathe(0x6FB04A, 7, [(0, 1.7), (1.3, 2.1), (1.75, 3.1), (1.2, 4.2), (0, 4.7)])
    mesh.origin = (0.9, 0.6, 20)
    mesh.lathe(0x8CC152, 6, [(0, 1.7), (0.9, 2), (1.1, 2.7), (0.7, 3.3), (0, 3.5)])
    return mesh.text()


def pine() -> str:
    mesh = Mesh()
    mesh.lathe(TIMBER, 5, [(0.28, -0.4), (0.2, 1.6)])
    for color, radius, y in (
        (0x2F7A4D, 1.7, 1.2),
        (0x378A55, 1.3, 2.6),
        (0x43995C, 0.9, 3.9),
    ):
        mesh.lathe(color, 7, [(0, y), (radius, y), (0, y + 2.3)])
    return mesh.text()


def sails() -> str:
    """Four sails that lie level, about the origin."""
    mesh = Mesh()
    for quarter in range(4):
        mesh.origin = (0, 0, quarter * 90)
        mesh.box(TIMBER, (2.5, 0, 0), (5, 0.16, 0.16))
        mesh.box(0xFFF6E0, (3, 0.04, 0.6), (3.8, 0.06, 1.1))
    return mesh.text()
