"""The two layers of context that outlive a conversation: the profile and the history. See docs/privacy.md."""
