"""What every reader of questions produces (`drafts`), and how it becomes a deck (`validation`)."""
