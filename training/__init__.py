"""Fits the embedded judge to the model-labelled examples in `examples/`. Run `python -m training`."""
