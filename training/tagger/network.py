"""MiniLM with three heads on each token: its clause's action, its tag, and whether it starts a clause."""

import shutil
import tempfile
from pathlib import Path

import onnx
import torch
from huggingface_hub import hf_hub_download
from onnx import numpy_helper
from onnxruntime.quantization import quantize_dynamic
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from cells.kit.embedded.encoder import DIMENSIONS, END, START

REPOSITORY = "sentence-transformers/all-MiniLM-L6-v2"
REVISION = "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"
LAYERS, HEADS, EPSILON = 6, 12, 1e-12
DROPOUT = 0.1

_LAYER_NAMES = {
    "query": "attention.self.query",
    "key": "attention.self.key",
    "value": "attention.self.value",
    "mixed": "attention.output.dense",
    "mixed_norm": "attention.output.LayerNorm",
    "widen": "intermediate.dense",
    "narrow": "output.dense",
    "norm": "output.LayerNorm",
}


def pretrained_file(name: str) -> Path:
    return Path(hf_hub_download(REPOSITORY, name, revision=REVISION))


def stored_weights(path: Path) -> dict[str, Tensor]:
    """Of an exported network, by their names in `Network`. The words' fixed vectors are left out."""
    graph = onnx.load(path).graph
    stored = {each.name: torch.tensor(numpy_helper.to_array(each)) for each in graph.initializer}
    weights = {name: each for name, each in stored.items() if not name.startswith(("onnx::", "words"))}
    for node in graph.node:
        if node.op_type == "MatMulInteger":
            module, matrix = ".".join(node.name.split("/")[1:-1]), node.input[1].removesuffix("_quantized")
            weights[f"{module}.weight"] = (stored[f"{matrix}_quantized"] * stored[f"{matrix}_scale"]).T
    return weights


class Layer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.query, self.key, self.value, self.mixed = (nn.Linear(DIMENSIONS, DIMENSIONS) for _ in range(4))
        self.widen, self.narrow = nn.Linear(DIMENSIONS, 4 * DIMENSIONS), nn.Linear(4 * DIMENSIONS, DIMENSIONS)
        self.mixed_norm, self.norm = (nn.LayerNorm(DIMENSIONS, EPSILON) for _ in range(2))

    def forward(self, vectors: Tensor, padding: Tensor | None) -> Tensor:
        size = DIMENSIONS // HEADS
        query, key, value = (
            each(vectors).reshape(vectors.shape[0], -1, HEADS, size).transpose(1, 2)
            for each in (self.query, self.key, self.value)
        )
        scores = query @ key.transpose(2, 3) * size**-0.5
        weights = (scores if padding is None else scores + padding).softmax(-1)
        mixed = (weights @ value).transpose(1, 2).reshape(vectors.shape[0], -1, DIMENSIONS)
        vectors = self.mixed_norm(vectors + self.mixed(mixed))
        return self.norm(vectors + self.narrow(functional.gelu(self.widen(vectors))))


class Network(nn.Module):
    def __init__(self, actions: int, tags: int) -> None:
        super().__init__()
        stored = load_file(pretrained_file("model.safetensors"))
        self.words = nn.Embedding.from_pretrained(stored["embeddings.word_embeddings.weight"], freeze=True)
        self.positions = nn.Parameter(
            stored["embeddings.position_embeddings.weight"]
            + stored["embeddings.token_type_embeddings.weight"][0]
        )
        self.norm = nn.LayerNorm(DIMENSIONS, EPSILON)
        self.layers = nn.ModuleList(Layer() for _ in range(LAYERS))
        self.heads = nn.ModuleList(nn.Linear(DIMENSIONS, size) for size in (actions, tags, 2))
        names = {"norm": "embeddings.LayerNorm"} | {
            f"layers.{n}.{ours}": f"encoder.layer.{n}.{theirs}"
            for n in range(LAYERS)
            for ours, theirs in _LAYER_NAMES.items()
        }
        for ours, theirs in names.items():
            self.get_submodule(ours).load_state_dict(
                {part: stored[f"{theirs}.{part}"] for part in ("weight", "bias")}
            )

    def forward(self, ids: Tensor, padding: Tensor | None = None) -> tuple[Tensor, ...]:
        vectors = self.norm(self.words(ids) + self.positions[: ids.shape[1]])
        vectors = functional.dropout(vectors, DROPOUT, self.training)
        for layer in self.layers:
            vectors = layer(vectors, padding)
        vectors = functional.dropout(vectors, DROPOUT, self.training)
        return tuple(head(vectors) for head in self.heads)

    def export(self, path: Path) -> None:
        """As 8-bit integers. Seven bits of each are used, since processors without VNNI overflow on eight."""
        with tempfile.TemporaryDirectory() as folder:
            exact, small = Path(folder, "exact.onnx"), Path(folder, "small.onnx")
            torch.onnx.export(
                self.eval(),
                (torch.tensor([[START, END, END]]),),
                exact,
                input_names=["ids"],
                output_names=["actions", "tags", "starts"],
                dynamic_axes={name: {1: "tokens"} for name in ("ids", "actions", "tags", "starts")},
                opset_version=17,
                dynamo=False,
            )
            quantize_dynamic(exact, small, ["MatMul", "Gather"], per_channel=True, reduce_range=True)
            shutil.copyfile(small, path)
