"""The optional model, which refines a turn that the built-in reader has already answered. See docs/model.md."""
