"""The SSH server of a LAN party: `sideline serve`. It is the one part that needs POSIX.

A connection goes from `listener` through `ssh` to `login`, which asks for the party code and a
name. Only then does `server` start a `process` on a pseudo-terminal, which runs `tui.guest`: an
ordinary peer with its own data folder. The two processes exchange only `messages`.
"""

import warnings

# As it loads, asyncssh names old ciphers that we do not use, and is warned about them.
warnings.filterwarnings("ignore", module=r"asyncssh\.")
