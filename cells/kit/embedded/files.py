"""Where the encoder's two files come from: a folder that the user names, or the Hugging Face hub."""

from dataclasses import dataclass
from pathlib import Path

from cells.kit.errors import Refusal
from cells.kit.remedies import remedy

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
# The fitted weights belong to this very model, so a later upload must not replace it.
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
NETWORK = "onnx/model_quantized.onnx"
TOKENIZER = "tokenizer.json"

DOWNLOAD_COMMAND = f"hf download {REPOSITORY} {TOKENIZER} {NETWORK} --local-dir FOLDER"


@dataclass(frozen=True)
class ModelFiles:
    network: Path
    tokenizer: Path


def find_files(folder: Path | None) -> ModelFiles:
    """The files in `folder`; with none, the hub's, downloaded unless cached. Blocks. Raises Refusal."""
    if folder is None:
        return ModelFiles(tokenizer=_from_hub(TOKENIZER), network=_from_hub(NETWORK))
    folder = folder.expanduser()
    return ModelFiles(tokenizer=_from_folder(folder, TOKENIZER), network=_from_folder(folder, NETWORK))


def _from_folder(folder: Path, name: str) -> Path:
    # A file saved from the hub's web page lands beside the others, not under onnx/.
    for path in (folder / name, folder / Path(name).name):
        if path.is_file():
            return path
    advice = f"Fill that folder with `{DOWNLOAD_COMMAND}`, or unset embedded.model_dir, and restart."
    raise Refusal(f"there is no {name} in {folder}. {remedy(advice)}")


def _from_hub(name: str) -> Path:
    from huggingface_hub import hf_hub_download

    try:
        # Given a commit, the hub's client answers from its cache without a request.
        return Path(hf_hub_download(REPOSITORY, name, revision=REVISION))
    except Exception as error:
        raise Refusal(
            f"{REPOSITORY} could not be fetched from the Hugging Face hub ({type(error).__name__}). "
            + remedy(
                f"Check the network and the disk, and restart; or run `{DOWNLOAD_COMMAND}` on another "
                "machine and set embedded.model_dir to a copy of that folder."
            )
        ) from error
