"""Training for both stages of the palm generator. It needs torch."""
