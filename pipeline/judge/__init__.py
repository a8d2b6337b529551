"""The local judge: it notices signals in a claim, and the rulebook says what they are worth."""
