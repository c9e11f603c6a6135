from django.http import HttpResponse
from django.urls import path

urlpatterns = [
    path("products/<int:pk>/<str:slug>/", lambda request, **_: HttpResponse(status=501), name="product"),
    path("categories/<int:pk>/<str:slug>/", lambda request, **_: HttpResponse(status=501), name="category"),
]
