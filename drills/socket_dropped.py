"""The socket drops between sending and the answer, and the turn is sent again as the widget would."""

import json
import socket
import time
from pathlib import Path
from uuid import uuid4

from websockets.sync.client import connect

from benchmarks.shops import Chat, Visitor
from drills import expect
from drills.crowd import adding, call, stop_counting_stock
from drills.machines import machines

DROPS = 40


def run(folder: Path) -> None:
    with machines(folder) as start:
        shop = start.serve("web")
        stop_counting_stock(shop)
        product = call(f"{shop.url}/api/products/")["results"][0]
        command, address = adding(product["id"], product["variants"][0]["id"]), Visitor(shop.url).open_chat()
        for drop in range(DROPS):
            turn = {"key": uuid4().hex, "command": command}
            with connect(**address) as dropped:
                dropped.recv()
                dropped.send(json.dumps(turn))
                # At a later point of the turn each time.
                time.sleep(drop / 5000)
                dropped.socket.shutdown(socket.SHUT_RDWR)
            with connect(**address) as again:
                chat = Chat(again)
                chat.send(**turn)
        turns, units = chat.frame["version"], chat.frame["in_cart"]
        print(f"  {DROPS} sockets dropped: {turns} turns, and {units} units in the cart")
        expect("lost", abs(turns - DROPS) + abs(units - DROPS), 0)
