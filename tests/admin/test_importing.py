from datetime import timedelta

import pytest
from django.contrib.auth.models import Group, Permission, User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone, translation
from filelock import FileLock

from catalog import import_jobs, tasks
from catalog.importing import MAX_BYTES, running
from catalog.models import Attribute, ImportJob, Product, Variant
from tests.admin.browsing import Form, found
from tests.factories import product

ADD = "/admin/catalog/importjob/add/"
SHEET = "SKU,Name,Price,Heft,Bin\nA1,Kettle,30,1200,north\nA2,Lamp,lots,800,south\nA3,Fan,12.50,950,north\n"
CORRECTED = {"column3-unit": "grams", "column3-name": "Weight", "column4-role": "ignore"}


class Killed(BaseException):
    pass


@pytest.fixture(autouse=True)
def queue(monkeypatch, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    monkeypatch.setattr(tasks.work_on_import, "delay", tasks.work_on_import)


def job():
    return ImportJob.objects.first()


def work():
    tasks.work_on_import(job().pk)


def preview(client):
    work()
    return Form(client, f"/admin/catalog/importjob/{job().pk}/change/", "preview")


def upload(client, text=SHEET):
    client.post(ADD, {"file": SimpleUploadedFile("goods.csv", text.encode())})
    return preview(client)


def age(**span):
    ImportJob.objects.update(updated_at=timezone.now() - timedelta(**span))


def test_the_preview_changes_nothing_and_the_import_does_what_it_said(editor):
    page = upload(editor)
    assert "“lots” is not a price" in page.text
    assert (job().report["added"], Product.objects.count(), Attribute.objects.count()) == (2, 0, 0)
    page.save({"confirm": ""})
    work()
    assert (job().state, job().report["added"], job().path.exists()) == ("done", 2, False)
    assert found("kettle") == ["Kettle"]


def test_corrections_are_previewed_first_and_then_remembered(editor):
    upload(editor).save(CORRECTED | {"confirm": ""})
    assert job().state == "reading"
    preview(editor).save({"confirm": ""})
    work()
    page = upload(editor, SHEET.replace("A1,Kettle", "A4,Toaster"))
    assert "Your corrections" in page.text
    page.save({"confirm": ""})
    work()
    assert list(Attribute.objects.values_list("name_en", "unit")) == [("Weight", "g")]
    assert found("toaster") == ["Toaster"]


def test_an_ambiguous_price_is_asked_about_for_every_file(editor):
    for _file in range(2):
        page = upload(editor, "SKU;Name;Price\nA1;Sofa;1.299\n")
        assert "can be read in two ways" in page.text
        page.save({"confirm": ""})
        assert job().state == "preview"
        page.save({"decimal_mark": ","})
        preview(editor).save({"confirm": ""})
        work()
        assert Variant.objects.get().price == 129900


def test_a_wrong_correction_can_be_taken_back(editor):
    upload(editor).save({"header_row": "25"})
    page = preview(editor)
    assert "Row 25 cannot be the header" in page.text
    page.save({"header_row": "1"})
    preview(editor).save({"confirm": ""})
    assert job().state == "importing"


def test_a_preview_that_is_out_of_date_confirms_nothing(editor):
    first = upload(editor)
    first.save(CORRECTED)
    work()
    first.save({"confirm": ""})
    assert job().state == "preview"


def test_a_file_that_cannot_be_read_fails_with_the_reason_in_the_merchants_language(editor):
    editor.post(f"/zh-hans{ADD}", {"file": SimpleUploadedFile("empty.csv", b"Name,Price\n")})
    translation.deactivate()
    work()
    assert (job().state, job().path.exists()) == ("failed", False)
    with translation.override("zh-hans"):
        assert job().error == translation.gettext("The file has no rows of products.")


def test_the_whole_catalog_is_exported_to_those_who_may_see_it(editor):
    product("Lamp")
    assert "Lamp" in editor.get("/admin/catalog/product/export/").getvalue().decode()
    Group.objects.get().permissions.clear()
    assert editor.get("/admin/catalog/product/export/").status_code == 403


def test_an_export_of_the_selected_products_imports_back_unchanged(editor):
    kettle = product("Kettle || 水壶", 30, kind="Kitchen", facts={"Volume (L)": 1.5}, stock=4)
    product("Lamp")
    response = editor.post("/admin/catalog/product/", {"action": "export", "_selected_action": kettle.pk})
    assert response["Content-Disposition"].startswith("attachment")
    upload(editor, response.getvalue().decode())
    assert (job().report["products"], job().report["unchanged"]) == (1, 1)


def test_a_file_past_the_limit_is_refused_unread(editor):
    response = editor.generic("POST", ADD, b"x", "multipart/form-data; boundary=b", CONTENT_LENGTH=str(MAX_BYTES * 2))
    assert response.status_code == 413
    assert "The limit is 500" in response.text


def test_an_upload_needs_the_token_and_the_right_to_edit_products(editor):
    file = {"file": SimpleUploadedFile("goods.csv", SHEET.encode())}
    strict = Client(enforce_csrf_checks=True)
    strict.force_login(User.objects.get())
    assert strict.post(ADD, file).status_code == 403
    User.objects.get().groups.get().permissions.remove(Permission.objects.get(codename="change_variant"))
    assert editor.post(ADD, file).status_code == 403


@pytest.fixture
def after_each_batch(editor, monkeypatch):
    """Confirms an import of one row a batch. The function given is called before the second batch is written."""
    monkeypatch.setattr(running, "ROWS_PER_BATCH", 1)
    upload(editor, "SKU,Name,Price\n" + "".join(f"A{n},Mug {n},5\n" for n in range(4))).save({"confirm": ""})

    def interrupt(happening):
        def run(path, plan, progress, resume):
            return running.run_import(path, plan, lambda state: (progress(state), happening()), resume)

        monkeypatch.setattr(import_jobs, "run_import", run)

    return interrupt


def kill():
    raise Killed


def test_a_killed_import_is_queued_again_and_resumes(editor, after_each_batch):
    after_each_batch(kill)
    with pytest.raises(Killed):
        work()
    progress = editor.get(f"/admin/catalog/importjob/{job().pk}/change/?progress").json()
    assert (progress["state"], progress["rows_done"], progress["rows"]) == ("importing", 1, 4)
    after_each_batch(lambda: None)
    age(minutes=5)
    tasks.resume_imports()
    assert (job().state, job().report["added"], len(found("mug"))) == ("done", 4, 4)


def test_an_import_can_be_stopped(editor, after_each_batch):
    after_each_batch(lambda: editor.post(f"/admin/catalog/importjob/{job().pk}/change/", {"cancel": ""}))
    work()
    assert (job().state, job().path.exists()) == ("cancelled", False)
    assert 0 < len(found("mug")) < 4


def test_a_job_that_another_worker_holds_is_left_to_it(editor):
    upload(editor).save({"confirm": ""})
    with FileLock(job().path.with_suffix(".lock")):
        work()
    assert (job().state, Product.objects.count()) == ("importing", 0)


def test_a_file_that_kills_the_worker_is_given_up(editor, monkeypatch):
    upload(editor).save({"confirm": ""})
    monkeypatch.setattr(import_jobs, "run_import", lambda *args, **kwargs: kill())
    for _start in range(import_jobs.MOST_STARTS_WITHOUT_PROGRESS):
        with pytest.raises(Killed):
            work()
    work()
    assert (job().state, job().path.exists()) == ("failed", False)


def test_an_abandoned_preview_loses_its_file(editor):
    upload(editor)
    tasks.resume_imports()
    assert job().path.exists()
    age(days=2)
    tasks.resume_imports()
    assert (job().state, job().path.exists()) == ("cancelled", False)
