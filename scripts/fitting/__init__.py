"""The parts of `fit_readings.py`."""
