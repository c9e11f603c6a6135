from django.conf.urls.i18n import i18n_patterns
from django.contrib import admin
from django.urls import include, path, re_path
from drf_spectacular.views import SpectacularJSONAPIView

from shop.health import healthz
from shop.media import uploaded_file
from shop.ops.metrics import metrics
from shop.pages import indexing, theme
from shop.payments.views import stripe_webhook

urlpatterns = [
    path("api/schema/", SpectacularJSONAPIView.as_view(), name="api-schema"),
    path("api/", include("agent.api")),
    path("api/", include("catalog.api")),
    path("chat/", include("agent.widget.urls")),
    *i18n_patterns(
        path("admin/", admin.site.urls),
        path("account/", include("shop.accounts.urls")),
        path("memory/", include("shop.privacy.urls")),
        path("", include("shop.pages.urls")),
        prefix_default_language=False,
    ),
    path("sitemap.xml", indexing.sitemap, name="sitemap"),
    path("robots.txt", indexing.robots),
    re_path(r"^theme/(?P<colour>[0-9a-fA-F]{6})\.css$", theme.stylesheet, name="theme"),
    path("payments/stripe/", stripe_webhook, name="stripe-webhook"),
    path("healthz", healthz),
    path("metrics", metrics),
    path("media/<path:path>", uploaded_file),
]
