"""Reading figures out of sentences, in English and Japanese.

Reports and the prose of filings go through the same steps: text is folded, cut into tokens
(quantities, periods, terms, cues), and each clause then says what its figures measure.
"""
