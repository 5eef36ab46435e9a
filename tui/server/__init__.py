"""The LAN party: `sideline serve`, and the Sideline that each of its guests gets.

A connection goes from the `porch` through `ssh` to the `doorman`, who asks for the party code and
a name. Only then does the `server` start a `process` on a pseudo-terminal, which runs `guest`.
That is an ordinary peer with a data folder of its own, and `messages` is all that the two say.
This is the one part of Sideline that needs POSIX.
"""

import warnings

# As it loads, asyncssh names old ciphers that we do not use, and is warned about them.
warnings.filterwarnings("ignore", module=r"asyncssh\.")
