from agent.admin import conversations

__all__ = ["conversations"]
