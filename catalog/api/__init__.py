from django.urls import path

from catalog.api import views

urlpatterns = [
    path("categories/", views.Categories.as_view()),
    path("brands/", views.Brands.as_view()),
    path("attributes/", views.Attributes.as_view()),
    path("attributes/<int:id>/choices/", views.Choices.as_view()),
    path("products/", views.Products.as_view()),
    path("products/<int:id>/", views.Product.as_view()),
]
