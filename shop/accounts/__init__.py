"""Shoppers' accounts. django-allauth does the forms and rate limits; this is what signing in and out means here."""
