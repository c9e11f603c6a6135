from agent.admin import conversations, model_use

__all__ = ["conversations", "model_use"]
