"""Reading a page's form and sending it back, as a browser would."""

from html.parser import HTMLParser

from catalog.criteria import TEXT, Criterion, Op
from catalog.search.live import current
from catalog.search.matching import fitting


class _Fields(HTMLParser):
    def __init__(self, form_id):
        super().__init__()
        self.form_id, self.inside, self.values, self.open = form_id, False, {}, None

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form":
            self.inside = attrs.get("id") == self.form_id
        name, kind = attrs.get("name", ""), attrs.get("type")
        if not self.inside or "__prefix__" in name:
            self.open = None
        elif tag in ("select", "textarea"):
            self.open = (tag, name) if name else None
        elif tag == "option" and self.open and "selected" in attrs:
            self.values.setdefault(self.open[1], []).append(attrs["value"])
        elif tag == "input" and name and kind not in ("file", "submit"):
            sent = kind not in ("checkbox", "radio") or "checked" in attrs
            if sent:
                self.values.setdefault(name, []).append(attrs.get("value", "on" if kind == "checkbox" else ""))

    def handle_data(self, data):
        if self.open and self.open[0] == "textarea":
            self.values[self.open[1]] = [data.removeprefix("\n")]

    def handle_endtag(self, tag):
        if tag in ("select", "textarea"):
            self.open = None


class Form:
    def __init__(self, client, url, form_id, response=None):
        self.client, self.url, self.form_id = client, url, form_id
        response = response or client.get(url)
        assert response.status_code == 200
        self.text = response.text
        parser = _Fields(form_id)
        parser.feed(self.text)
        self.values = parser.values

    def post(self, changes=None):
        return self.client.post(self.url, self.values | {"_save": ""} | (changes or {}))

    def save(self, changes=None):
        response = self.post(changes)
        assert response.status_code == 302, response.context.get("errors")
        return response

    def refused(self, changes=None):
        """The form as it is shown again."""
        return Form(self.client, self.url, self.form_id, self.post(changes))


def page_of(client, row):
    opts = row._meta
    return Form(client, f"/admin/{opts.app_label}/{opts.model_name}/{row.pk}/change/", f"{opts.model_name}_form")


def page_to_add(client, model):
    opts = model._meta
    return Form(client, f"/admin/{opts.app_label}/{opts.model_name}/add/", f"{opts.model_name}_form")


def found(wanted):
    """The English names of what the shop's search finds for some words or a criterion."""
    catalog = current()
    criterion = Criterion(TEXT, Op.ANY_OF, words=(wanted,)) if isinstance(wanted, str) else wanted
    ids = catalog.index.product[fitting(catalog, [criterion])].tolist()
    return sorted(listing.name.en for listing in catalog.listings(ids).values())
