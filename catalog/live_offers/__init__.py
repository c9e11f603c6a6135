"""Prices and stock that live in another system. docs/live-stock.md has the protocol."""
