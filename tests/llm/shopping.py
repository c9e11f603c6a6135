"""A shopper who talks over REST."""

from uuid import uuid4

from agent.models import ModelUse

# The built-in reader cannot know the last word.
PUZZLING = "kettles, and make it snorkelproof"


class Shopper:
    def __init__(self, client):
        opened = client.post("/api/conversations/", {}, content_type="application/json").json()
        self.client, self.id, self.panel = client, opened["id"], {"recall": ""}
        self.headers = {"Authorization": f"Bearer {opened['token']}"}

    def say(self, text, **extra):
        return self._turn(text=text, **extra)

    def do(self, command):
        return self._turn(command=command)

    def look(self):
        return self.client.get(f"/api/conversations/{self.id}/", headers=self.headers).json()

    def chip(self, label):
        return next(chip for chip in self.panel["constraints"] if label in chip["label"])

    @property
    def chips(self):
        return [chip["label"] for chip in self.panel["constraints"]]

    @property
    def titles(self):
        return [card["title"] for card in self.panel["products"]]

    def _turn(self, **fields):
        body = {"key": uuid4().hex, "recall": self.panel["recall"]} | fields
        address = f"/api/conversations/{self.id}/turns/"
        response = self.client.post(address, body, content_type="application/json", headers=self.headers)
        assert response.status_code == 200, response.content
        self.panel = response.json()
        return self.panel["reply"]


def outcomes():
    return dict(ModelUse.objects.values_list("outcome", "turns"))


def want(attribute, op, *values, **fields):
    return {"attribute": attribute, "op": op, "values": list(values)} | fields
