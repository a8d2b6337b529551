"""Which of the passages that were read answer the question, and whether they are enough."""
