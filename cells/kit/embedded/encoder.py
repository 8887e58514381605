"""The sentence encoder, on ONNX Runtime."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cells.kit.embedded.files import ModelFiles

Floats = NDArray[np.float32]

DIMENSIONS = 384
MAX_TOKENS = 256
START, END = 101, 102


def unit(vectors: Floats) -> Floats:
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.asarray(vectors / np.maximum(lengths, 1e-9), np.float32)


def open_session(network: Path, threads: int) -> Any:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.log_severity_level = 4
    # The arena would keep, for good, the memory of the longest text; spinning would keep a core.
    options.enable_cpu_mem_arena = False
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    return onnxruntime.InferenceSession(str(network), options, providers=["CPUExecutionProvider"])


@dataclass(frozen=True)
class Encoded:
    """What the encoder made of one text. The first and last token are its start and end marks."""

    token_ids: list[int]
    token_vectors: Floats

    @property
    def vector(self) -> Floats:
        """The whole text as a unit vector."""
        return unit(self.token_vectors.mean(axis=0))


class Encoder:
    """Blocking, and safe to share between threads."""

    def __init__(self, files: ModelFiles, threads: int = 1) -> None:
        from tokenizers import Tokenizer

        self._tokenizer = Tokenizer.from_file(files.tokenizer).compile()
        self._session = open_session(files.network, threads)

    def tokens(self, text: str) -> list[int]:
        text = text.encode(errors="replace").decode()  # JSON can carry half of a surrogate pair
        return self._tokenizer.encode(text, add_special_tokens=False, padding=None, truncation=None).ids

    def read(self, text: str, max_tokens: int = MAX_TOKENS) -> Encoded:
        """A longer text loses its middle: people put the request before or after what they paste.

        Texts are never batched. The model scales its integers to the whole input, so in a batch
        a text's vector would depend on its neighbours.
        """
        ids = self.tokens(text)
        if len(ids) > max_tokens:
            tail = max_tokens // 3
            ids = ids[: max_tokens - tail] + ids[-tail:]
        return Encoded([START, *ids, END], self._run([ids])[0])

    def read_apart(self, words: Sequence[Sequence[int]]) -> Floats:
        """A unit vector for each of one text's words (given as tokens), each read without the others."""
        vectors = np.empty((len(words), DIMENSIONS), np.float32)
        for length in {len(word) for word in words}:
            rows = [row for row, word in enumerate(words) if len(word) == length]
            vectors[rows] = self._run([words[row] for row in rows]).mean(axis=1)
        return unit(vectors)

    def _run(self, rows: Sequence[Sequence[int]]) -> Floats:
        ids = np.array([[START, *row, END] for row in rows], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        vectors: Floats = self._session.run(["last_hidden_state"], inputs)[0]
        return vectors
