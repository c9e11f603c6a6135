class UnusableFile(Exception):
    """Nothing is imported. The message is for the merchant, and says what to do."""


class BadCell(ValueError):
    """A cell that cannot be read. The message is for the merchant."""
