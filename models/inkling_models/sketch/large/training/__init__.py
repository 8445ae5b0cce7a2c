"""Fitting the large model to drawings. Only this needs torch."""
