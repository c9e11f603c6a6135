"""Filling in the checkout, for tests and for drills, which run without Django."""

import re

ADDRESS = {
    "email": "shopper@example.com",
    "phone": "(415) 555-0132",
    "name": "Test Shopper",
    "country": "US",
    "street_address": "1 Example Street",
    "city": "San Francisco",
    "country_area": "CA",
    "postal_code": "94103",
}


def hidden_fields(page):
    return dict(re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)"', page))
