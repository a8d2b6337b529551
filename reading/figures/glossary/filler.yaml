# Everyday words that say nothing of what is measured. The keys are cues, as in cues.yaml.
# Any other file of the glossary wins over this one.
noise: nonetheless, nevertheless
