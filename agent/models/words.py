from django.db import models

LONGEST_WORD = 40


class WordSighting(models.Model):
    """One conversation used a word that was not understood. See agent/unknown_words.py."""

    # Keyed on the word and the conversation together, so that two words of one conversation cannot be linked.
    id = models.CharField(primary_key=True, max_length=32)
    digest = models.CharField(max_length=32, db_index=True)
    day = models.DateField(db_index=True)
    # Empty until enough conversations have used it.
    word = models.CharField(max_length=LONGEST_WORD, blank=True)

    def __str__(self) -> str:
        return f"Sighting on {self.day}"
