from shop.admin import clean_ups, policies, staff

__all__ = ["clean_ups", "policies", "staff"]
