"""How a soccer match stands: the goals that each side can expect, and its chance of winning.

`goals` follows the rules as far as the next roll for a pawn or the ball. There it describes the
position by its `features`, and asks a small `network`, whose `weights` were fitted to the expert's
own play by `scripts/fit_soccer.py`. `winning` adds the score and the clock.

The features and the network are whole numbers, and the rest uses no function that rounds
differently from one machine to another.
"""
