"""What the lobby and the match share: messages, effects, links and timeouts."""
