from agent.models.conversations import Conversation, Turn

__all__ = ["Conversation", "Turn"]
