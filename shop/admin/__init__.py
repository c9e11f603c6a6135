from shop.admin import policies, staff

__all__ = ["policies", "staff"]
