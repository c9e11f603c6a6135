"""The search index, its feed, and conditions -> candidates. docs/search.md explains the mechanism."""
