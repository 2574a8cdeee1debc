"""The few shapes that the courts and the bots are drawn with. Each shape is SVG text."""


def fill(colour: str, path: str) -> str:
    return f'<path fill="{colour}" d="{path}"/>'


def line(colour: str, width: float, path: str) -> str:
    return f'<path fill="none" stroke="{colour}" stroke-width="{width}" d="{path}"/>'


def dots(colour: str, size: float, *points: tuple[float, float]) -> str:
    """Lines of no length, whose round ends make the dots."""
    return line(colour, size, "".join(f"M{x} {y}h0" for x, y in points))


def beads(colour: str, size: float, path: str, gap: float = 0) -> str:
    return line(colour, size, path).replace("/>", f' stroke-dasharray="0 {gap or size + 0.5}"/>')


def oval(colour: str, x: float, y: float, across: float, down: float) -> str:
    return f'<ellipse fill="{colour}" cx="{x}" cy="{y}" rx="{across}" ry="{down}"/>'


def both(*shapes: str) -> str:
    """The shapes, and their mirror image across x = 0."""
    half = "".join(shapes)
    return f'{half}<g transform="scale(-1 1)">{half}</g>'


def drawing(*shapes: str) -> str:
    return f'<g stroke-linecap="round" stroke-linejoin="round">{"".join(shapes)}</g>'
