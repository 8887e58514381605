import os
import re
from pathlib import Path
from unittest.mock import patch

import pytest

from bot.load_settings import load_settings
from cells.kit.errors import Refusal

DOCKERFILE = (Path(__file__).parents[2] / "Dockerfile").read_text(encoding="utf-8")
IMAGE = dict(re.findall(r"(CELLBOT_\w+)=(\S+)", re.search(r"^ENV .*", DOCKERFILE, re.M)[0]))


def service(name, port, protocol="tcp"):
    address, numbered = f"{protocol}://10.0.0.11:{port}", f"{name}_PORT_{port}_{protocol.upper()}"
    return {
        f"{name}_SERVICE_HOST": "10.0.0.11",
        f"{name}_SERVICE_PORT": str(port),
        f"{name}_SERVICE_PORT_HTTP_METRICS": str(port),
        f"{name}_PORT": address,
        numbered: address,
        f"{numbered}_PROTO": protocol,
        f"{numbered}_PORT": str(port),
        f"{numbered}_ADDR": "10.0.0.11",
    }


@pytest.fixture(autouse=True)
def _in_a_pod():
    links = service("CELLBOT", 80) | service("CELLBOT_DB", 5432) | service("CELLBOT_STATS_D", 8125, "udp")
    with patch.dict(os.environ, IMAGE | links):
        yield


def test_the_image_keeps_its_own_port_and_not_the_services():
    settings = load_settings()
    assert (settings.host, settings.port) == ("0.0.0.0", int(re.search(r"EXPOSE (\d+)", DOCKERFILE)[1]))


@pytest.mark.parametrize(("file", "line"), [("cellbot.toml", "port = 8080"), (".env", "CELLBOT_PORT=8080")])
def test_a_port_in_a_file_is_used(file, line):
    Path(file).write_text(line)
    assert load_settings().port == 8080


def test_the_pods_own_port_is_used():
    os.environ["CELLBOT_PORT"] = "8080"
    assert load_settings().port == 8080


@pytest.mark.parametrize("variable", ["CELLBOT_MODLE", "CELLBOT_HTTP_PORT"])
def test_a_mistyped_variable_is_still_named(variable):
    os.environ[variable] = "8080"
    with pytest.raises(Refusal, match=f"^{variable} is not a setting[^\n]*$"):
        load_settings()
