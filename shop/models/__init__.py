from shop.models.carts import Cart, CartLine
from shop.models.policies import PolicyPage

__all__ = ["Cart", "CartLine", "PolicyPage"]
