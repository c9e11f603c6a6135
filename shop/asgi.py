import os

from a2wsgi import WSGIMiddleware
from channels.routing import ProtocolTypeRouter, URLRouter
from channels.sessions import SessionMiddlewareStack
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "shop.settings")
pages = get_wsgi_application()

from agent.widget.routing import websocket_urlpatterns  # noqa: E402  (needs the apps loaded)
from shop.ops.bodies import WholeBodies  # noqa: E402
from shop.ops.metrics import TimedSockets  # noqa: E402
from shop.security import SameOriginOnly  # noqa: E402

application = ProtocolTypeRouter(
    {
        # Every view is synchronous. Django's ASGI handler would give each request a new thread, and so a new
        # database connection, and would cross threads twice for each middleware.
        "http": WholeBodies(WSGIMiddleware(pages, workers=64)),  # type: ignore[arg-type]
        "websocket": SameOriginOnly(TimedSockets(SessionMiddlewareStack(URLRouter(websocket_urlpatterns)))),
    }
)
