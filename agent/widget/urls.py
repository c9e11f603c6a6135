from django.urls import path

from agent.widget import views

urlpatterns = [
    path("", views.welcome, name="chat-welcome"),
    path("open/", views.open_chat, name="chat-open"),
    path("erase/", views.erase_chat, name="chat-erase"),
    path("chips/<int:chip_id>/", views.edit_chip, name="chat-edit-chip"),
    path("add/", views.choose_slot, name="chat-choose-slot"),
    path("add/sort/", views.choose_sort, name="chat-choose-sort"),
    path("add/<slug:slot>/", views.add_chip, name="chat-add-chip"),
    path("fresh/", views.start_fresh, name="chat-start-fresh"),
]
