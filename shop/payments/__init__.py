"""Taking and returning money: on delivery, by transfer, and through Stripe."""
