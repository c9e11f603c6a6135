from shop.models.carts import Cart, CartLine
from shop.models.orders import Order, OrderEvent, OrderLine, Refund
from shop.models.policies import PolicyPage
from shop.models.privacy import CleanUp, Mail, SignIn
from shop.models.selling import DiscountCode, ShopProfile, TaxRate

__all__ = [
    "Cart",
    "CartLine",
    "CleanUp",
    "DiscountCode",
    "Mail",
    "Order",
    "OrderEvent",
    "OrderLine",
    "PolicyPage",
    "Refund",
    "ShopProfile",
    "SignIn",
    "TaxRate",
]
