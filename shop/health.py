from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from catalog.search.live import current


@require_safe
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    """A turn needs the database and the index, and `current` fails without either."""
    current()
    return HttpResponse("ok", content_type="text/plain")
