from shop.admin import clean_ups, orders, policies, selling, staff

__all__ = ["clean_ups", "orders", "policies", "selling", "staff"]
