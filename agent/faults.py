"""Logging an error from a turn."""

import logging
import traceback


def log_without_message(logger: logging.Logger, what: str, error: Exception) -> None:
    """An exception's message may quote what the shopper typed, so only its type and its place are logged."""
    logger.error("%s failed with %s\n%s", what, type(error).__name__, "".join(traceback.format_tb(error.__traceback__)))
