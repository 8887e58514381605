"""What cells share: chat models, judges, the encoder, the effort ladder and the clock."""

from cells.kit import telemetry

telemetry.switch_off()
