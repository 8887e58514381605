"""The week as a picture. It holds no text of the person's, so Pillow's own font can draw all of it."""

import io

from PIL import Image, ImageDraw, ImageFont

from cells.hyperactive.lists.review import Review

WIDTH, HEIGHT, MARGIN = 800, 480, 32
TILES_TOP, TILES_BOTTOM, TILE_GAP = 84, 176, 12
PLOT_TOP, PLOT_BOTTOM, BAR_WIDTH = 240, 424, 52
DRAWN_AT, SAVED_AT = 3, 2
"""Pillow doesn't smooth the edges of shapes: drawing large and shrinking does."""

INK, FAINT, RULE, TILE = "#1d1c1d", "#616061", "#dddddd", "#f6f6f7"
KEPT, LATE, DROPPED, MOVED = "#007a5a", "#e8a317", "#9a9aa2", "#1264a3"


class Canvas:
    def __init__(self) -> None:
        self._image = Image.new("RGB", (WIDTH * DRAWN_AT, HEIGHT * DRAWN_AT), "white")
        self._draw = ImageDraw.Draw(self._image)

    def box(self, left: float, top: float, right: float, bottom: float, colour: str, radius: int = 0) -> None:
        corners = [round(edge * DRAWN_AT) for edge in (left, top, right, bottom)]
        self._draw.rounded_rectangle(corners, radius * DRAWN_AT, colour)

    def write(
        self, x: float, y: float, text: str, size: int, colour: str, anchor: str = "ls", bold: bool = False
    ) -> None:
        font, at = ImageFont.load_default(size * DRAWN_AT), (x * DRAWN_AT, y * DRAWN_AT)
        self._draw.text(at, text, colour, font, anchor, stroke_width=size // 14 if bold else 0)

    def png(self) -> bytes:
        file = io.BytesIO()
        self._image.resize((WIDTH * SAVED_AT, HEIGHT * SAVED_AT), Image.Resampling.HAMMING).save(file, "PNG")
        return file.getvalue()


def period_of(review: Review) -> str:
    first, last = review.days[0].day, review.days[-1].day
    return f"{first.day} {first:%b} to {last.day} {last:%b %Y}"


def draw_chart(review: Review) -> bytes:
    """A PNG. It takes a moment of CPU: call it off the event loop."""
    canvas = Canvas()
    canvas.write(MARGIN, 58, "Your week", 30, INK, bold=True)
    canvas.write(WIDTH - MARGIN, 58, period_of(review), 19, FAINT, "rs")
    _draw_tiles(canvas, review)
    _draw_days(canvas, review)
    return canvas.png()


def _draw_tiles(canvas: Canvas, review: Review) -> None:
    moved = len(review.goals_moved)
    tiles = [
        ("Kept", f"{len(review.kept):,}", KEPT),
        ("Late", f"{len(review.late):,}", LATE),
        ("Dropped", f"{len(review.dropped):,}", DROPPED),
        (
            "Goals moved",
            f"{moved}/{moved + len(review.goals_still)}" if review.goals_still else f"{moved:,}",
            MOVED,
        ),
    ]
    step = (WIDTH - 2 * MARGIN + TILE_GAP) / len(tiles)
    for place, (label, figure, colour) in enumerate(tiles):
        left = MARGIN + place * step
        canvas.box(left, TILES_TOP, left + step - TILE_GAP, TILES_BOTTOM, TILE, 10)
        canvas.box(left + 16, TILES_TOP + 17, left + 28, TILES_TOP + 29, colour, 6)
        canvas.write(left + 36, TILES_TOP + 29, label, 19, FAINT)
        canvas.write(left + 16, TILES_BOTTOM - 18, figure, 38 if len(figure) < 7 else 26, INK, bold=True)


def _draw_days(canvas: Canvas, review: Review) -> None:
    stacks = [{KEPT: len(day.kept), LATE: len(day.late), DROPPED: len(day.dropped)} for day in review.days]
    tallest = max(sum(stack.values()) for stack in stacks)
    unit, step = (PLOT_BOTTOM - PLOT_TOP) / max(tallest, 3), (WIDTH - 2 * MARGIN) / len(stacks)
    canvas.write(MARGIN, TILES_BOTTOM + 32, "Promises closed each day", 17, FAINT)
    if review.overdue:
        overdue = f"{len(review.overdue):,} still overdue"
        canvas.write(WIDTH - MARGIN, TILES_BOTTOM + 32, overdue, 17, INK, "rs", bold=True)
    canvas.box(MARGIN, PLOT_BOTTOM, WIDTH - MARGIN, PLOT_BOTTOM + 1, RULE)
    if not tallest:
        canvas.write(WIDTH / 2, (PLOT_TOP + PLOT_BOTTOM) / 2, "None this week", 22, FAINT, "mm")
    for place, (day, stack) in enumerate(zip(review.days, stacks, strict=True)):
        middle, top = MARGIN + (place + 0.5) * step, float(PLOT_BOTTOM)
        for colour, count in stack.items():
            if count:
                height = max(count * unit, 4)
                canvas.box(middle - BAR_WIDTH / 2, top - height, middle + BAR_WIDTH / 2, top - 2, colour, 4)
                top -= height
        if total := sum(stack.values()):
            canvas.write(middle, top - 8, f"{total:,}", 19, INK, "ms", bold=True)
        canvas.write(middle, PLOT_BOTTOM + 30, f"{day.day:%a} {day.day.day}", 19, FAINT, "ms")
