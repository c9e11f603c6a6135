"""Trains the reader's tagger. `make roles` runs it."""
