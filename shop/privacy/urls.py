from django.urls import path

from shop.privacy import views

urlpatterns = [
    path("", views.overview, name="memory"),
    path("<int:fact_id>/", views.correct, name="memory-correct"),
    path("<int:fact_id>/confirm/", views.confirm, name="memory-confirm"),
    path("<int:fact_id>/delete/", views.delete, name="memory-delete"),
    path("history/", views.switch_history, name="memory-history"),
    path("download/", views.download, name="memory-download"),
    path("erase/", views.erase, name="memory-erase"),
]
