"""A tournament, drawn from its `Overview`, for its host, its guests, the TV and the library."""
