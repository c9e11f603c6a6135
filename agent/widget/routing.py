from django.urls import path

from agent.consumers import ChatConsumer

websocket_urlpatterns = [path("chat/socket/", ChatConsumer.as_asgi())]
