"""Understands a shopper's sentence with no model. docs/reading.md explains how."""

from agent.reading.reader import read

__all__ = ["read"]
