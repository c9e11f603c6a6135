from django.conf.urls.i18n import i18n_patterns
from django.contrib import admin
from django.urls import include, path
from drf_spectacular.views import SpectacularJSONAPIView

urlpatterns = [
    path("admin/", admin.site.urls),
    path("api/schema/", SpectacularJSONAPIView.as_view(), name="api-schema"),
    path("api/", include("agent.api")),
    path("api/", include("catalog.api")),
    path("chat/", include("agent.widget.urls")),
    *i18n_patterns(path("", include("shop.pages.urls")), prefix_default_language=False),
]
