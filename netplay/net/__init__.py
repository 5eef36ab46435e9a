"""The network: ZeroMQ sockets, join codes and this machine's addresses."""
