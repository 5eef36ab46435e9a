"""The forecast and the scoring that Sideline ships with."""

from engine.soccer.forecast import weights
from engine.soccer.forecast.goals import Forecast
from engine.soccer.forecast.network import Network, parse_rows
from engine.soccer.forecast.winning import Scoring

FORECAST = Forecast(
    Network(*map(parse_rows, (weights.INPUTS, weights.BIASES, weights.OUTPUTS))),
    weights.KICK_OFF,
    weights.SHOT,
    weights.PENALTY,
)
SCORING = Scoring(weights.GOALS_A_DECISION, weights.EVENNESS)
