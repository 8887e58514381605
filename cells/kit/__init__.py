"""What cells share: chat models, judges, the encoder, the effort ladder and the clock."""
