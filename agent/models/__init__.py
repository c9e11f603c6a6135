from agent.models.conversations import Conversation, Turn
from agent.models.model_use import BuyingGuide, ModelSettings, ModelUse

__all__ = ["BuyingGuide", "Conversation", "ModelSettings", "ModelUse", "Turn"]
