"""From a grid of cells to figures with a label, a period, a unit and a scale."""
