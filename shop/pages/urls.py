from django.urls import include, path, register_converter
from django.urls.converters import IntConverter

from shop.checkout.views import checkout
from shop.pages import cart_views, views


class IdConverter(IntConverter):
    regex = "[0-9]{1,15}"  # a longer number overflows the database's integers


register_converter(IdConverter, "id")

urlpatterns = [
    path("", views.home, name="home"),
    path("search/", views.search, name="search"),
    path("sale/", views.sale, name="sale"),
    path("products/", views.everything, name="products"),
    path("products/<id:pk>/<str:slug>/", views.product, name="product"),
    path("categories/", views.categories, name="categories"),
    path("categories/<id:pk>/<str:slug>/", views.category, name="category"),
    path("pages/<id:pk>/<str:slug>/", views.policy, name="policy"),
    path("cart/", cart_views.show, name="cart"),
    path("cart/add/", cart_views.add, name="cart-add"),
    path("cart/change/", cart_views.change, name="cart-change"),
    path("cart/remove/", cart_views.remove, name="cart-remove"),
    path("checkout/", checkout, name="checkout"),
    path("orders/", include("shop.orders.urls")),
]
