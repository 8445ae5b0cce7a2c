"""Training and export of the artist. Needs the `train` extra; serving never imports it."""
