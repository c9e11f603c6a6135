"""Uploaded pictures: stored upright, without the camera's metadata, in two sizes, and named by their content."""

import hashlib
from datetime import timedelta
from io import BytesIO
from typing import IO, NamedTuple

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import transaction
from django.utils import timezone
from PIL import Image, ImageOps

from catalog.models import Picture
from catalog.search.feed import lock_catalog

FOLDER = "pictures"
FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "GIF")
MOST_PIXELS = 64_000_000
LARGE_SIDE, THUMBNAIL_SIDE = 1600, 480
_LARGE, _THUMBNAIL = ".large.webp", ".thumb.webp"


class Renditions(NamedTuple):
    large: bytes
    thumbnail: bytes


class UnusablePicture(Exception):
    pass


def render(file: IO[bytes]) -> Renditions:
    try:
        with Image.open(file, formats=FORMATS) as original:
            if original.width * original.height > MOST_PIXELS:
                raise UnusablePicture
            original.draft(None, (LARGE_SIDE, LARGE_SIDE))
            picture = ImageOps.exif_transpose(original).convert("RGBA" if original.has_transparency_data else "RGB")
            # A profile for CMYK or grey no longer describes the converted pixels.
            profile = original.info.get("icc_profile") if original.mode.startswith("RGB") else None
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise UnusablePicture from error

    def shrunk(side: int) -> bytes:
        picture.thumbnail((side, side))
        picture.save(encoded := BytesIO(), "WEBP", quality=85, icc_profile=profile)
        return encoded.getvalue()

    return Renditions(shrunk(LARGE_SIDE), shrunk(THUMBNAIL_SIDE))


def store(renditions: Renditions) -> str:
    """Returns the name for `Picture.upload`."""
    stem = f"{FOLDER}/{hashlib.sha256(renditions.large).hexdigest()[:32]}"
    for name, content in ((stem + _LARGE, renditions.large), (stem + _THUMBNAIL, renditions.thumbnail)):
        if not default_storage.exists(name):
            default_storage.save(name, ContentFile(content))
    return stem + _LARGE


def thumbnail_url(url: str) -> str:
    """The small size of an uploaded picture. A linked picture has only the one."""
    ours = url.endswith(_LARGE) and url.startswith(default_storage.url(f"{FOLDER}/"))
    return url.removesuffix(_LARGE) + _THUMBNAIL if ours else url


def delete_unused() -> None:
    """Delete the files that no picture names, whether as its upload or, after an export and import, as its address."""
    if not default_storage.exists(FOLDER):
        return
    yesterday = timezone.now() - timedelta(days=1)
    old = [
        name
        for name in default_storage.listdir(FOLDER)[1]
        if name.endswith((_LARGE, _THUMBNAIL)) and default_storage.get_modified_time(f"{FOLDER}/{name}") < yesterday
    ]
    with transaction.atomic():
        lock_catalog()
        uploads = Picture.objects.exclude(upload="").values_list("upload", flat=True)
        links = Picture.objects.filter(address__endswith=_LARGE).values_list("address", flat=True)
        used = {name.rpartition("/")[2].removesuffix(_LARGE) for name in (*uploads, *links)}
        for name in old:
            if name.partition(".")[0] not in used:
                default_storage.delete(f"{FOLDER}/{name}")
