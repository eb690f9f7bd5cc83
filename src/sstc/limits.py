"""The limits on settings. They are apart, so that a command can state them without loading the engine."""

MAX_ALTERNATIVES = 100
MAX_BEAM = 1000
MAX_EPOCHS = 50  # Of adapting.
