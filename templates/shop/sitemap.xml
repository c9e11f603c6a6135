<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:xhtml="http://www.w3.org/1999/xhtml">
{% for editions in pages %}{% for language, path in editions %}<url><loc>{{ origin }}{{ path }}</loc>{% for code, other in editions %}<xhtml:link rel="alternate" hreflang="{{ code }}" href="{{ origin }}{{ other }}"/>{% endfor %}</url>
{% endfor %}{% endfor %}</urlset>
