"""The `[embedded]` table."""

from pathlib import Path

from pydantic import Field

from cells.kit.settings import Section


class EmbeddedSettings(Section):
    enabled: bool = Field(
        default=True,
        description="Load the embedded model, which picks efforts, routes skills and ranks passages "
        "with no key and no text leaving the machine.",
    )
    model_dir: Path | None = Field(
        default=None,
        description="A folder with `tokenizer.json` and `onnx/model_quantized.onnx` of "
        "`Xenova/all-MiniLM-L6-v2`. Unset, they are fetched once from the Hugging Face hub (23 MB).",
    )
    threads: int = Field(
        default=1, ge=1, le=64, description="CPU threads that the embedded model may use for one text."
    )
