"""The process that an SSH guest gets: Sideline, less all that would touch the host's machine."""
