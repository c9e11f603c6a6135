import pytest
from django.contrib.auth.models import Group, User
from django.utils import translation

from shop.admin.staff import CATALOG_EDITOR


@pytest.fixture
def editor(client, db, settings, tmp_path):
    """A client signed in with the catalog editor's role and no more."""
    settings.MEDIA_ROOT = tmp_path / "media"
    user = User.objects.create_user("editor", is_staff=True)
    user.groups.add(Group.objects.get(name=CATALOG_EDITOR))
    client.force_login(user)
    yield client
    translation.deactivate()
