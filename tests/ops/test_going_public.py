import os
import re
import subprocess
import sys

import pytest
from django.core.exceptions import ImproperlyConfigured

from shop.ops.https import https_settings, site_host
from tests.servers import ROOT


def test_one_setting_passes_the_deployment_checks():
    own = {"SITE_URL": "https://shop.example/", "DJANGO_SETTINGS_MODULE": "shop.settings", "DEBUG": "0"}
    command = [sys.executable, "manage.py", "check", "--deploy", "--fail-level=WARNING"]
    done = subprocess.run(command, cwd=ROOT, env=os.environ | own, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@pytest.mark.django_db
def test_pages_move_to_https_and_the_health_check_does_not(client, settings):
    for name, value in https_settings("https://shop.example").items():
        setattr(settings, name, value)
    assert client.get("/cart/")["Location"] == "https://shop.example/cart/"
    assert client.get("/healthz").status_code == 200


@pytest.mark.parametrize("address", ["shop.example", "https://shop.example/shop", "ftp://shop.example", "https://"])
def test_a_bad_address_is_explained(address):
    with pytest.raises(ImproperlyConfigured, match="SITE_URL must be like"):
        site_host(address)


def test_the_manual_lists_every_setting():
    read = re.findall(r'env\.\w+\("([A-Z_]+)"', (ROOT / "shop" / "settings.py").read_text())
    table = (ROOT / "docs" / "deployment.md").read_text().partition("\n## Settings")[2]
    assert set(re.findall("`([A-Z_]+)`", table)) - {"USD", "UTC"} == set(read)
