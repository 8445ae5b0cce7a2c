"""How the artist's networks lay out their outputs, which the loss and the sampler both read."""

LATENT = 64
MEMORY = 512

# A decoder step gives three pen logits, then a mixture for a pen that is down and one for a pen
# that is up. Each component of a mixture is six numbers.
PEN_STATES = 3
COMPONENTS = 16
WEIGHT, MEAN_X, MEAN_Y, LOG_SPREAD_X, LOG_SPREAD_Y, CORRELATION = range(6)
COMPONENT = 6
OUTPUTS = PEN_STATES + 2 * COMPONENTS * COMPONENT
LEAST_SPREAD = 0.005  # Added to each spread, against NaN. The data's own grid is 0.008.
LOG_USUAL_SPREAD = -2.0  # Added to each log spread, so that an untrained network starts near it.
MOST_CORRELATION = 0.97

# A placement mixture has, for each component, a logit, three means and three log spreads.
PLACEMENTS = 8
LEAST_PLACEMENT_SPREAD = 0.02
