"""Refit effort and routing, and print how well they do on examples held out. See also `training.intent`."""

from cells.kit.embedded.encoder import Encoder
from cells.kit.embedded.files import find_files
from training.effort import fit_effort
from training.routing import fit_routing

if __name__ == "__main__":
    encoder = Encoder(find_files(None))
    fit_effort(encoder)
    fit_routing(encoder)
