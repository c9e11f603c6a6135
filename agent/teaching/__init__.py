"""Trying a sentence in the admin, and teaching the agent what it missed."""
