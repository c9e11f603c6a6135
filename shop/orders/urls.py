from django.urls import path, re_path

from shop.orders import views

TOKEN = r"(?P<token>[A-Za-z0-9_-]{32})"

urlpatterns = [
    path("", views.orders, name="orders"),
    path("<id:number>/", views.own_order, name="order-own"),
    re_path(rf"^{TOKEN}/$", views.order, name="order"),
    re_path(rf"^{TOKEN}/pay/$", views.pay, name="order-pay"),
    re_path(rf"^{TOKEN}/cancel/$", views.give_up, name="order-give-up"),
]
