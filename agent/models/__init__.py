from agent.models.conversations import Conversation, Turn
from agent.models.model_use import BuyingGuide, ModelSettings, ModelUse
from agent.models.profiles import Preference, Profile
from agent.models.tallies import Tally
from agent.models.words import WordSighting

__all__ = [
    "BuyingGuide",
    "Conversation",
    "ModelSettings",
    "ModelUse",
    "Preference",
    "Profile",
    "Tally",
    "Turn",
    "WordSighting",
]
