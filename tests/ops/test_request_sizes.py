import pytest
from asgiref.testing import ApplicationCommunicator
from django.core.files.uploadedfile import SimpleUploadedFile

from shop.ops.bodies import MAX_BODY_BYTES, WholeBodies


@pytest.mark.django_db
def test_only_staff_may_send_a_large_body(client, admin_client):
    def upload(sender, path):
        return sender.post(path, {"file": SimpleUploadedFile("big.csv", b"a,b\n" * MAX_BODY_BYTES)})

    assert upload(client, "/admin/login/").status_code == 413
    assert upload(client, "/api/conversations/").json() == {"detail": "That request is too large."}
    assert upload(admin_client, "/admin/catalog/importjob/add/").status_code == 302


async def sent_in_chunks(*chunks, ending=None):
    """What reached the application, and what the client got without it."""
    reached = []

    async def application(scope, receive, send):
        reached.append((dict(scope["headers"]), (await receive())["body"]))

    client = ApplicationCommunicator(WholeBodies(application), {"headers": [(b"transfer-encoding", b"chunked")]})
    for chunk in chunks:
        await client.send_input({"type": "http.request", "body": chunk, "more_body": True})
    await client.send_input({"type": ending or "http.request"})
    await client.wait(30)
    return reached, None if client.output_queue.empty() else client.output_queue.get_nowait()["status"]


async def test_a_chunked_body_arrives_whole_with_its_length():
    assert await sent_in_chunks(b"ab", b"c") == ([({b"content-length": b"3"}, b"abc")], None)


async def test_a_chunked_body_has_the_same_limit():
    assert await sent_in_chunks(bytes(MAX_BODY_BYTES), b"c") == ([], 413)


async def test_a_request_that_was_cut_off_is_not_acted_on():
    assert await sent_in_chunks(b"quantity=1", ending="http.disconnect") == ([], None)
