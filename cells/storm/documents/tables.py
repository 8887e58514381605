"""Tables as Markdown, one row a line."""

from collections.abc import Iterable, Sequence


def table(rows: Iterable[Sequence[str]]) -> str:
    """Rows of one cell above the first wider row are titles, and that row is the header."""
    titles: list[str] = []
    packed: list[str] = []  # One string a row takes a tenth of the memory of one a cell.
    used: set[int] = set()
    for row in rows:
        cells = [cell and " ".join(cell.split()).replace("|", "¦") for cell in row]
        filled = [column for column, cell in enumerate(cells) if cell]
        if len(filled) == 1 and not packed:
            titles.append(cells[filled[0]])
        elif filled:
            packed.append("|".join(cells))
            used.update(filled)
    columns = sorted(used)
    for place, row in enumerate(packed):
        cells = row.split("|")
        packed[place] = _line(cells[column] if column < len(cells) else "" for column in columns)
    if packed:
        packed.insert(1, _line(["---"] * len(columns)))
    return "\n\n".join(filter(None, [*titles, "\n".join(packed)]))


def _line(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |"
