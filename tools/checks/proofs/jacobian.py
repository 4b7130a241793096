"""The kernels of P-256 and P-384, against the chord and the tangent on y^2 = x^3 - 3x + b.

(X : Y : Z) stands for (X / Z^2, Y / Z^3). A result may differ from the formula's by a constant
that is not 0, so its Z is 0 exactly where the formula's is."""

from typing import Any

import ladders
from calls import Call, State
from polynomial import Poly
from program import Unproved
from words import Word

Point = list[Poly]


def coordinates(point: list[Any]) -> Point:
    (x, y), z = point
    return [x, y, z]


def require_point(call: Call, name: str, found: list[Any], wanted: Point) -> None:
    call.require_proportional(name, coordinates(found), wanted, [2, 3, 1])


def third_point(slope: Poly, x: Poly, y: Poly, other_x: Poly, z: Poly) -> Point:
    """The sum of two points on a line. Over that Z, the line has that slope, one point is (x, y),
    and the other has `other_x`."""
    new_x = slope ** 2 - x - other_x
    return [new_x, slope * (x - new_x) - y, z]


def double(x: Poly, y: Poly, z: Poly) -> Point:
    """The slope (3 x^2 - 3) / 2y has the denominator 2 Y Z."""
    x_scaled, y_scaled = x * (2 * y) ** 2, y * (2 * y) ** 3
    return third_point(3 * (x ** 2 - z ** 4), x_scaled, y_scaled, x_scaled, 2 * y * z)


def add(first: Point, second: Point) -> Point:
    """The slope (y2 - y1) / (x2 - x1) has the denominator Z1 Z2 H."""
    (x1, y1, z1), (x2, y2, z2) = first, second
    u1, s1, u2, s2 = x1 * z2 ** 2, y1 * z2 ** 3, x2 * z1 ** 2, y2 * z1 ** 3
    h = u2 - u1
    return third_point(s2 - s1, u1 * h ** 2, s1 * h ** 3, u2 * h ** 2, z1 * z2 * h)


def repeated_square(call: Call) -> None:
    """A single square may take a path of its own."""
    if call["is_single"]:
        call.require_equal("r", call.finish()["r"], call["a"] ** 2)
    else:
        ladders.repeated_square(call, "count")


def load(call: Call) -> None:
    for found, wanted in zip(coordinates(call.finish()["r"]), call["xyz"], strict=True):
        call.require_equal("r", found, wanted)


def repeated_double(call: Call) -> None:
    def point(state: State) -> list[Any]:
        return [state["xy"], state["z"]]

    first = point(call.first_head(call["count"]))
    require_point(call, "the first point", first, coordinates(call["a"]))
    before, after = call.inner_step()
    require_point(call, "the next point", point(after), double(*coordinates(point(before))))
    before, results = call.last_step()
    require_point(call, "a", results["a"], double(*coordinates(point(before))))


def require_sum(call: Call, x: Poly, y: Poly, z: Poly) -> None:
    wanted = add(coordinates(call["a"]), [x, -y if call["negative"] else y, z])
    require_point(call, "a", call.finish()["a"], wanted)


def add_point(call: Call) -> None:
    require_sum(call, *coordinates(call["addend"]))


def add_entry(call: Call) -> None:
    x, y = call["addend"]
    require_sum(call, x, y, Poly.of(1))


def select(call: Call, size: int, used: int) -> None:
    """Of items that hold any bits at all, the result has the very bits of the one."""
    items = [Word(8 * size) for _ in range(call["count"])]
    for i, item in enumerate(items):
        call.m.memory.update((call.places["table"].at + i * size + at, (item, at))
                             for at in range(size))
    call.finish()
    if call.places["r"].load(used) is not items[call["index"]].bits(0, 8 * used):
        raise Unproved(f"r is not shown to be item {call['index']} of {call['count']}")


def select_point(call: Call) -> None:
    offset, z = call["point"].parts[-1]
    select(call, call["point"].size, offset + z.size)


def select_entry(call: Call) -> None:
    select(call, call["entry"].size, call["entry"].size)
