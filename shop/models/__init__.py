from shop.models.carts import Cart, CartLine
from shop.models.policies import PolicyPage
from shop.models.privacy import CleanUp, Mail, SignIn

__all__ = ["Cart", "CartLine", "CleanUp", "Mail", "PolicyPage", "SignIn"]
