"""Installs each feature."""

from bot.admin.install import install as install_admin
from bot.conversation.install import install as install_conversation
from bot.effort.install import install as install_effort
from bot.hyperactive.install import install as install_hyperactive
from bot.services import Services
from bot.slack.router import Router
from bot.storm.install import install as install_storm
from bot.switchyard.install import install as install_switchyard
from bot.welcome.install import install as install_welcome


def install_features(router: Router, services: Services) -> None:
    install_hyperactive(router, services)
    install_welcome(router, services)
    install_storm(router, services)
    install_effort(router, services)
    install_switchyard(router, services)
    install_conversation(router, services)
    install_admin(services)
