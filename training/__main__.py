"""Refit routing, and print how it does on examples held out. The other heads have modules of their own."""

from cells.kit.embedded.encoder import Encoder
from cells.kit.embedded.files import find_files
from training.routing import fit_routing

if __name__ == "__main__":
    fit_routing(Encoder(find_files(None)))
