"""Libraries that report to their makers unless they are told not to."""

import os

SWITCHES = (
    "ORT_DISABLE_TELEMETRY",  # ONNX Runtime: events under a device id
    "HF_HUB_DISABLE_TELEMETRY",  # huggingface-hub and hf-xet: reports of each download
    "PYDANTIC_AI_NO_VERSION_CHECK",  # pydantic-ai: a daily request, once its banner has been shown
)


def switch_off() -> None:
    """Must run before those libraries are imported, since they read their switches once."""
    os.environ.update(dict.fromkeys(SWITCHES, "1"))
