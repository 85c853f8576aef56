"""Decodes for the highest expected SARI: two small networks forecast what references would keep and add."""

from simplify_smt.forecast.decoder import ForecastDecoder
from simplify_smt.forecast.stored import Forecast, read_forecast, write_forecast
from simplify_smt.forecast.training import train_forecast

__all__ = ["Forecast", "ForecastDecoder", "read_forecast", "train_forecast", "write_forecast"]
