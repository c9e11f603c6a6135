import os
from io import BytesIO

import pytest
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import ExifTags, Image

from catalog.models import Picture
from catalog.search.live import current
from catalog.tasks import sweep_pictures
from tests.admin.browsing import page_of
from tests.factories import product

ONE_PICTURE = {"pictures-TOTAL_FORMS": 1, "pictures-0-position": 0}


def photo(mode="RGB", kind="JPEG", colour="red"):
    """Taken with the camera on its side."""
    exif = Image.Exif()
    exif.update({ExifTags.Base.Orientation: 6, ExifTags.Base.Artist: "Someone"})
    Image.new(mode, (2000, 1000), colour).save(encoded := BytesIO(), kind, exif=exif)
    return encoded.getvalue()


def uploading(content):
    return ONE_PICTURE | {"pictures-0-upload": SimpleUploadedFile("photo.html", content)}


def stored(url):
    return Image.open(BytesIO(default_storage.open(url.removeprefix("/media/")).read()))


@pytest.mark.parametrize(("mode", "kind"), [("RGB", "JPEG"), ("CMYK", "JPEG"), ("RGBA", "PNG"), ("P", "PNG")])
def test_an_upload_is_upright_in_two_sizes_and_tells_nothing_of_its_camera(editor, mode, kind):
    lamp = product("Lamp")
    page_of(editor, lamp).save(uploading(photo(mode, kind)))
    page_of(editor, lamp).save()
    item = current().listing(lamp.pk).items[0]
    assert (stored(item.picture).size, stored(item.thumbnail).size) == ((800, 1600), (240, 480))
    assert not stored(item.picture).getexif()


@pytest.mark.parametrize("content", [b"<svg xmlns='http://www.w3.org/2000/svg'/>", photo()[:900]], ids=["svg", "cut"])
def test_what_is_no_picture_is_refused(editor, content):
    assert "Choose a JPEG" in page_of(editor, product("Lamp")).refused(uploading(content)).text


def test_an_address_must_be_a_web_link_and_is_its_own_thumbnail(editor):
    lamp = product("Lamp")
    page = page_of(editor, lamp)
    page.refused(ONE_PICTURE | {"pictures-0-address": "lamp dot png"})
    page.save(ONE_PICTURE | {"pictures-0-address": "https://example.com/a.large.webp"})
    assert current().listing(lamp.pk).items[0].thumbnail == "https://example.com/a.large.webp"


def test_only_the_files_of_deleted_pictures_are_swept(editor, settings):
    for colour in ("red", "blue"):
        page_of(editor, product(colour)).save(uploading(photo(colour=colour)))
    Picture.objects.first().delete()
    folder = settings.MEDIA_ROOT / "pictures"
    for file in folder.iterdir():
        os.utime(file, (0, 0))
    sweep_pictures()
    assert len(list(folder.iterdir())) == 2
    assert default_storage.exists(Picture.objects.get().upload.name)
