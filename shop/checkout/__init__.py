"""From a cart to an order: the one bill, the form and its page. See docs/selling.md."""
