"""Tables: the protocol run on real sockets, files and time, and the ways to open or join one."""
