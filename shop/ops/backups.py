"""A backup is a folder that can be used as DATA_DIR. The index and the queue are derived, and left out."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from django.conf import settings
from django.db import connection


def back_up(folder: Path) -> None:
    """Safe while the shop runs. The folder appears only when it is complete."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=f"{folder.name}-draft-", dir=folder.parent) as scratch:
        draft = Path(scratch) / "backup"
        draft.mkdir(mode=0o700)
        # The database first: a file is written before the row that names it.
        _copy_database(draft)
        for name in ("media", "imports"):
            if (settings.DATA_DIR / name).exists():
                shutil.copytree(settings.DATA_DIR / name, draft / name)
        if (key := settings.DATA_DIR / "secret-key").exists():
            shutil.copy(key, draft)
        os.sync()
        draft.rename(folder)


def _copy_database(folder: Path) -> None:
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("VACUUM INTO %s", [str(folder / "shop.sqlite3")])
    else:
        options = ["--format=custom", f"--file={folder / 'shop.pgdump'}"]
        (_psql, *arguments), secrets = connection.client.settings_to_cmd_args_env(connection.settings_dict, options)
        subprocess.run(["pg_dump", *arguments], env=os.environ | (secrets or {}), check=True)
