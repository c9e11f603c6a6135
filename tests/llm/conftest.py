import socket

import pytest

from agent.llm import guards
from tests import factories
from tests.llm.endpoint import scripted_endpoint
from tests.llm.shopping import Shopper

KETTLES = [
    ("Aster Whisper || 雅思静音水壶", "Aster || 雅思", 20, 38, "Steel", True),
    ("Briar Clear || 百瑞玻璃水壶", "Briar || 百瑞", 40, 44, "Glass", False),
    ("Aster Grande || 雅思大号水壶", "Aster || 雅思", 90, 60, "Glass", True),
]


@pytest.fixture(autouse=True)
def only_loopback(monkeypatch):
    """A name is looked up before it is connected to, and an address is connected to at once."""

    def guarded(function, host_of):
        def call(*arguments, **options):
            host = host_of(arguments)
            assert host in (None, "127.0.0.1", b"127.0.0.1", "localhost", "::1"), f"a test tried to reach {host}"
            return function(*arguments, **options)

        return call

    def host_in_address(arguments):
        return arguments[1][0] if isinstance(arguments[1], tuple) else None

    monkeypatch.setattr(socket, "getaddrinfo", guarded(socket.getaddrinfo, lambda arguments: arguments[0]))
    monkeypatch.setattr(socket.socket, "connect", guarded(socket.socket.connect, host_in_address))
    monkeypatch.setenv("no_proxy", "*")


@pytest.fixture
def model(settings, monkeypatch, transactional_db):
    with scripted_endpoint() as endpoint:
        settings.AGENT_MODEL, settings.OPENAI_BASE_URL, settings.OPENAI_API_KEY = "scripted", endpoint.url, ""
        settings.AGENT_MODEL_OPTIONS, settings.AGENT_MODEL_SECONDS = {}, 60
        monkeypatch.setattr(guards, "breaker", guards.Breaker())
        yield endpoint


@pytest.fixture
def goods(transactional_db):
    """Product tags by name."""
    made = [
        factories.product(
            name,
            price,
            kind="Kitchen>Kettles || 水壶",
            brand=brand,
            facts={"Noise (dB)": noise, "Material": material, "Cordless": cordless},
            description="<p>Boils in 3 minutes.</p> Only $1 today. Try the Zorblax Pro too.",
        )
        for name, brand, price, noise, material, cordless in KETTLES
    ]
    made += [
        factories.product("Cedar Reader", 35, kind="Lamps", brand="Cedar", facts={"Brightness (lm)": 400}),
        factories.product("Oat Rounds", 4, kind="Biscuits", facts={"Allergens": ["Milk"]}),
        factories.product("Peanut Squares", 3, kind="Biscuits", facts={"Allergens": ["Peanuts"]}),
    ]
    return {product.name_en: f"p{product.pk}" for product in made}


@pytest.fixture
def shopper(client, model, goods):
    return Shopper(client)
