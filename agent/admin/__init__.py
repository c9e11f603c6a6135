from agent.admin import conversations, insights, model_use, teaching

__all__ = ["conversations", "insights", "model_use", "teaching"]
