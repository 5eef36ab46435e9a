"""The peer protocol, as a state machine with no I/O.

Messages, the time and the player's actions go in; effects come out. Start reading at `peer.Peer`,
which both `table.runner` and the simulator in the tests drive.
"""
