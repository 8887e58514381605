"""Installs each feature, and hands it the others that it calls."""

from bot.services import Services
from bot.slack.router import Router


def install_features(router: Router, services: Services) -> None:
    pass
