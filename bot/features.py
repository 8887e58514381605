"""Installs each feature, and hands it the others that it calls."""

from bot.admin.install import install as install_admin
from bot.conversation.install import install as install_conversation
from bot.effort.install import install as install_effort
from bot.hyperactive.install import install as install_hyperactive
from bot.services import Services
from bot.slack.router import Router
from bot.storm.install import install as install_storm
from bot.switchyard.install import install as install_switchyard


def install_features(router: Router, services: Services) -> None:
    install_hyperactive(router, services)
    storm = install_storm(router, services)
    efforts = install_effort(router, services)
    install_switchyard(router, services)
    install_conversation(router, services, storm, efforts)
    install_admin(services)
