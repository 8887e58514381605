"""What a panel rests on: sources, their numbered passages, and the check of every quotation."""

from cells.storm.grounding.addresses import public_form
from cells.storm.grounding.citations import CheckedReport, Citation
from cells.storm.grounding.passage_index import PassageIndex
from cells.storm.grounding.passages import Passage, split_passages
from cells.storm.grounding.prompt import MARK_RULES, QUOTING_RULES, show_passages
from cells.storm.grounding.reader import SourceReader
from cells.storm.grounding.settings import GroundingSettings
from cells.storm.grounding.sources import (
    MAX_SOURCE_BYTES,
    MAX_SOURCES,
    Given,
    Link,
    Source,
    SourcesRead,
    UnreadSource,
    Upload,
    refuse_too_many,
)

__all__ = [
    "MARK_RULES",
    "MAX_SOURCES",
    "MAX_SOURCE_BYTES",
    "QUOTING_RULES",
    "CheckedReport",
    "Citation",
    "Given",
    "GroundingSettings",
    "Link",
    "Passage",
    "PassageIndex",
    "Source",
    "SourceReader",
    "SourcesRead",
    "UnreadSource",
    "Upload",
    "public_form",
    "refuse_too_many",
    "show_passages",
    "split_passages",
]
