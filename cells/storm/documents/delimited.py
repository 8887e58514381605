"""CSV and its relatives."""

import csv
import io
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from cells.storm.documents.findings import Findings
from cells.storm.documents.tables import table


def read(data: bytes, _: Findings) -> Iterator[str]:
    csv.field_size_limit(len(data) + 1)

    def rows(delimiter: str) -> Iterator[list[str]]:
        lines = io.TextIOWrapper(io.BytesIO(data), "utf-8")
        return csv.reader(lines, delimiter=delimiter, skipinitialspace=True)

    def rows_of_one_width(delimiter: str) -> int:
        """csv.Sniffer gives up on a title above the header, and takes decimal commas for the delimiter."""
        widths = Counter(len(row) for row in islice(rows(delimiter), 200) if len(row) > 1)
        return max(widths.values(), default=0)

    yield table(islice(rows(max("\t;,|", key=rows_of_one_width)), data.startswith(b"sep="), None))
