"""Training of the white-balance models. Needs the `train` extra; serving never imports it."""
