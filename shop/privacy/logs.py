import logging
import traceback


class WithoutErrorMessages(logging.Filter):
    """An error may quote a sentence, a search or an address, so a failed request logs only its type and place."""

    def filter(self, record: logging.LogRecord) -> bool:
        if record.exc_info and (error := record.exc_info[1]):
            record.exc_text = "".join([*traceback.format_tb(error.__traceback__), type(error).__name__])
            record.exc_info = None
        return True
