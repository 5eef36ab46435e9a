"""The forecast that Sideline ships with."""

from engine.soccer.forecast import tempo_weights, weights
from engine.soccer.forecast.goals import Fit, Forecast
from engine.soccer.forecast.network import Network, parse_rows

GAIN, TEMPO = (
    Fit(
        Network(*map(parse_rows, (numbers.INPUTS, numbers.BIASES, numbers.OUTPUTS))),
        numbers.KICK_OFF,
        numbers.SHOT,
        numbers.PENALTY,
    )
    for numbers in (weights, tempo_weights)
)
FORECAST = Forecast(GAIN)
