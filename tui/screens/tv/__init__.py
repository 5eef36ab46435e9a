"""The big screen: `sideline tv`."""
