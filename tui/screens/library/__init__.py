"""The library's screen: stored matches and standings."""
