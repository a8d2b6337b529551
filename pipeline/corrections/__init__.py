"""What the reviewer's approved feedback does to a later run. Node 4 applies it."""
