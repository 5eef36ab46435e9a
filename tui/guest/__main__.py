"""A party's fork server, and each guest's process that it forks. Its input is its requests."""

import os
import socket
import sys

from tui.guest import forking
from tui.guest.start import run_guest

forking.preload()
if channel := forking.serve(socket.socket(fileno=os.dup(0))):
    sys.exit(run_guest(channel))
