"""Fits the tagger that reads direct messages. docs/developing/tagger.md explains it."""

from cells.kit import telemetry

telemetry.switch_off()  # before any module here imports ONNX Runtime or the hub's client
