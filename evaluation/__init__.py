"""How good the product is: labelled sets and metrics."""
