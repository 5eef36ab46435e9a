"""The forecast that Sideline ships with."""

from engine.soccer.forecast import weights
from engine.soccer.forecast.goals import Forecast
from engine.soccer.forecast.network import Network, parse_rows

FORECAST = Forecast(
    Network(*map(parse_rows, (weights.INPUTS, weights.BIASES, weights.OUTPUTS))),
    weights.KICK_OFF,
    weights.SHOT,
    weights.PENALTY,
)
