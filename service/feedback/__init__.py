"""The feedback loop: take answers in, approve them into the rulebook, and see what they teach."""
