import pytest

from tests import factories


@pytest.fixture
def kettles():
    """Price and noise rise together."""
    made = [("Aster", 20, 38, "Steel", True), ("Briar", 40, 44, "Glass", False), ("Aster", 90, 60, "Glass", True)]
    factories.product("Reading lamp", 35, kind="Lamps", brand="Cedar", facts={"Brightness (lm)": 400})
    return [
        factories.product(
            f"{brand} kettle {price}",
            price,
            kind="Kitchen>Kettles || 水壶",
            brand=brand,
            facts={"Noise (dB)": noise, "Material": material, "Cordless": cordless},
        )
        for brand, price, noise, material, cordless in made
    ]
