"""What the shop holds about people: how it is exported, erased and forgotten. See docs/privacy.md."""
