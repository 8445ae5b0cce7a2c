"""Training and export of the recogniser. Needs the `train` extra; serving never imports it."""
