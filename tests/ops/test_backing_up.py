import sqlite3
from contextlib import closing

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from tests import factories


@pytest.mark.django_db(transaction=True)
def test_a_backup_holds_the_database_and_uploads_and_overwrites_nothing(tmp_path, settings):
    factories.product("Kettle", 20)
    settings.DATA_DIR, backup = tmp_path / "data", tmp_path / "backups" / "monday"
    for name in ("media/a.webp", "index/rows.npy"):
        (settings.DATA_DIR / name).parent.mkdir(parents=True)
        (settings.DATA_DIR / name).write_text(name)

    call_command("backup", backup)
    assert list(backup.parent.iterdir()) == [backup]
    assert backup.stat().st_mode & 0o077 == 0
    assert [str(path.relative_to(backup)) for path in backup.glob("*/*")] == ["media/a.webp"]
    if connection.vendor == "sqlite":
        with closing(sqlite3.connect(backup / "shop.sqlite3")) as copy:
            assert copy.execute("SELECT name_en FROM catalog_product").fetchall() == [("Kettle",)]
    else:
        assert (backup / "shop.pgdump").read_bytes().startswith(b"PGDMP")
    with pytest.raises(CommandError, match="exists already"):
        call_command("backup", backup)


@pytest.mark.django_db
def test_a_move_is_refused_unless_both_ends_are_right(tmp_path):
    (empty := tmp_path / "shop.sqlite3").touch()
    with pytest.raises(CommandError, match=r"Nothing was copied.*(DATABASE_URL|different versions)"):
        call_command("move_from_sqlite", empty)
