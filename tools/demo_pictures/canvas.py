"""A small SVG writer. x runs from -200 to 200 so that symmetry is easy; y from 0 to 400, with the floor at 336."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from .colours import GLOW, WHITE, dark, light, mix

FLOOR = 336


def attributes(values: dict[str, str | float | None]) -> str:
    return "".join(
        f' {name.replace("_", "-")}="{value if isinstance(value, str) else f"{round(value, 2):g}"}"'
        for name, value in values.items()
        if value is not None
    )


def mirrored(half: str) -> str:
    """Close the right half of an outline, in absolute M, L, Q and C commands, with its reflection."""
    steps = [(command, numbers.split()) for command, numbers in re.findall(r"([MLQC])([^MLQC]+)", half)]
    points = [[f"{-float(x) + 0:g} {y}" for x, y in zip(n[::2], n[1::2], strict=True)] for _, n in steps]
    back = [steps[i][0] + " ".join([*points[i][-2::-1], points[i - 1][-1]]) for i in range(len(steps) - 1, 0, -1)]
    return f"{half}L{points[-1][-1]}{''.join(back)}Z"


class Canvas:
    def __init__(self, backdrop: str) -> None:
        self.backdrop = backdrop
        self._definitions: dict[tuple[str, str, str], str] = {}
        self._body: list[str] = []
        self.box(-200, 0, 400, 400, 0, self._gradient('cy=".4" r=".8"', {0: light(backdrop, 0.45), 1: backdrop}))

    def svg(self) -> str:
        definitions = "".join(
            f'<{tag} id="{name}" {settings}>{content}</{tag}>'
            for (tag, settings, content), name in self._definitions.items()
        )
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 400 400"><defs>{definitions}</defs>'
            f'<g transform="translate(200)" stroke-linecap="round" stroke-linejoin="round">{"".join(self._body)}</g>'
            "</svg>\n"
        ).replace(" >", ">")

    def _define(self, tag: str, settings: str, content: str) -> str:
        name = self._definitions.setdefault((tag, settings, content), chr(ord("a") + len(self._definitions)))
        return f"url(#{name})"

    def _gradient(self, settings: str, stops: dict[float, str], tag: str = "radialGradient") -> str:
        content = "".join(f'<stop offset="{at:g}" stop-color="{colour}"/>' for at, colour in stops.items())
        return self._define(tag, settings, content)

    def _add(self, tag: str, **values: str | float | None) -> None:
        self._body.append(f"<{tag}{attributes(values)}/>")

    # Paints. The light comes from the upper left.

    def matte(self, colour: str) -> str:
        return self._gradient('y2="1" x2=".7"', {0: light(colour, 0.28), 1: dark(colour, 0.14)}, "linearGradient")

    def curved(self, colour: str) -> str:
        stops = {0: dark(colour, 0.08), 0.22: light(colour, 0.3), 0.6: colour, 1: dark(colour, 0.24)}
        return self._gradient("", stops, "linearGradient")

    def fabric(self, colour: str) -> str:
        stops = {0: dark(colour, 0.08), 0.35: light(colour, 0.12), 1: dark(colour, 0.16)}
        return self._gradient("", stops, "linearGradient")

    def metal(self, colour: str) -> str:
        stops = {0: dark(colour, 0.2), 0.25: light(colour, 0.75), 0.65: dark(colour, 0.24), 1: light(colour, 0.1)}
        return self._gradient("", stops, "linearGradient")

    def ball(self, colour: str) -> str:
        return self._gradient('cx=".35" cy=".3" r=".8"', {0: light(colour, 0.5), 0.5: colour, 1: dark(colour, 0.28)})

    def fade(self, top: str, bottom: str) -> str:
        return self._gradient('x2="0" y2="1"', {0: top, 1: bottom}, "linearGradient")

    def haze(self, colour: str) -> str:
        stops = f'<stop stop-color="{colour}"/><stop offset="1" stop-color="{colour}" stop-opacity="0"/>'
        return self._define("radialGradient", "", stops)

    def glass(self) -> str:
        edge, middle = mix(self.backdrop, "#7f98a6", 0.6), mix(self.backdrop, "#c3d6df", 0.6)
        return self._gradient("", {0: edge, 0.2: light(middle, 0.8), 0.65: middle, 1: edge}, "linearGradient")

    def tile(self, width: int, height: int, d: str, colour: str, stroke: float) -> str:
        """A repeating print, made of one stroked path."""
        content = f'<path d="{d}" fill="none" stroke="{colour}" stroke-width="{stroke:g}" stroke-linecap="round"/>'
        return self._define("pattern", f'width="{width}" height="{height}" patternUnits="userSpaceOnUse"', content)

    # Marks.

    def box(self, x: float, y: float, w: float, h: float, r: float, fill: str, opacity: float | None = None) -> None:
        self._add("rect", x=x, y=y, width=w, height=h, rx=r or None, fill=fill, opacity=opacity)

    def bar(self, y: float, w: float, h: float, r: float, fill: str, opacity: float | None = None) -> None:
        """A box on the centre line."""
        self.box(-w / 2, y, w, h, r, fill, opacity)

    def oval(self, x: float, y: float, rx: float, ry: float, fill: str, opacity: float | None = None) -> None:
        self._add("ellipse", cx=x or None, cy=y, rx=rx, ry=ry, fill=fill, opacity=opacity)

    def dot(self, x: float, y: float, r: float, fill: str, opacity: float | None = None) -> None:
        self._add("circle", cx=x or None, cy=y, r=r, fill=fill, opacity=opacity)

    def ring(self, x: float, y: float, rx: float, ry: float, paint: str, width: float) -> None:
        self._add("ellipse", cx=x or None, cy=y, rx=rx, ry=ry, fill="none", stroke=paint, stroke_width=width)

    def shape(self, d: str, fill: str, opacity: float | None = None) -> None:
        self._add("path", d=d, fill=fill, opacity=opacity)

    def turned(self, half: str, fill: str, opacity: float | None = None) -> None:
        """A symmetrical shape, given its right half."""
        self.shape(mirrored(half), fill, opacity)

    def line(self, d: str, paint: str, width: float, opacity: float | None = None, dash: str | None = None) -> None:
        self._add("path", d=d, fill="none", stroke=paint, stroke_width=width, opacity=opacity, stroke_dasharray=dash)

    def tube(self, d: str, colour: str, width: float) -> None:
        self.line(d, dark(colour, 0.14), width)
        self.line(d, light(colour, 0.25), width * 0.45)

    def shine(self, d: str, width: float = 4, opacity: float = 0.5) -> None:
        self.line(d, WHITE, width, opacity)

    def shadow(self, reach: float, x: float = 0, y: float = FLOOR) -> None:
        paint = self.haze(dark(self.backdrop, 0.75))
        self.oval(x + 6, y + 1, reach * 1.45, 10 + reach / 12, paint, 0.36)
        self.oval(x, y, reach * 1.12, 7, paint, 0.5)

    def glow(self, x: float, y: float, r: float) -> None:
        self.dot(x, y, r, self.haze(GLOW), 0.9)

    # Groups.

    @contextmanager
    def _group(self, settings: str) -> Iterator[None]:
        self._body.append(f"<g {settings}>")
        yield
        self._body.append("</g>")

    @contextmanager
    def at(self, x: float, y: float, scale: float = 1, turn: float = 0, *, flip: bool = False) -> Iterator[None]:
        transform = f"translate({x:.4g} {y:.4g})" + (f"rotate({turn:g})" if turn else "")
        if flip or scale != 1:
            transform += f"scale({-scale:g} {scale:g})" if flip else f"scale({scale:g})"
        with self._group(f'transform="{transform}"'):
            yield

    @contextmanager
    def standing(self, x: float, scale: float) -> Iterator[None]:
        """Move and resize what is drawn, keeping it on the floor."""
        with self.at(x, FLOOR * (1 - scale), scale):
            yield

    @contextmanager
    def inside(self, d: str) -> Iterator[None]:
        clip = self._define("clipPath", "", f'<path d="{d}"/>')
        with self._group(f'clip-path="{clip}"'):
            yield

    def sides(self) -> Iterator[None]:
        """Run the body of a loop twice: as drawn, then reflected."""
        yield
        with self._group('transform="scale(-1 1)"'):
            yield


def rounded(x: float, y: float, w: float, h: float, r: float) -> str:
    """A box as path data, for clipping."""
    across, down = w - 2 * r, h - 2 * r
    return (
        f"M{x + r:g} {y:g}h{across:g}q{r} 0 {r} {r}v{down:g}q0 {r} -{r} {r}"
        f"h-{across:g}q-{r} 0 -{r} -{r}v-{down:g}q0 -{r} {r} -{r}Z"
    )
