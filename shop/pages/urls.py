from django.http import HttpResponse
from django.shortcuts import render
from django.urls import path

urlpatterns = [
    path("", lambda request: render(request, "base.html"), name="home"),
    path("search/", lambda request: render(request, "base.html"), name="search"),
    path("cart/", lambda request: render(request, "base.html"), name="cart"),
    path("pages/<int:pk>/<str:slug>/", lambda request, **_: HttpResponse(status=501), name="policy"),
    path("products/<int:pk>/<str:slug>/", lambda request, **_: HttpResponse(status=501), name="product"),
    path("categories/<int:pk>/<str:slug>/", lambda request, **_: HttpResponse(status=501), name="category"),
]
