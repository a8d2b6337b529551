"""Reading figures out of sentences, in English and Japanese.

Reports and the prose of filings go through the same steps, which `reader` runs:

1. `tokenizer` cuts a sentence into `quantities`, `periods`, and the `words` of the `glossary`.
2. `clauses` gives each figure the tokens that are its own, and `own_words` reads them.
3. `ellipsis` fills in what they leave out from the rest of the sentence, and `outlook` marks
   the forecasts.
4. `dating` and `reader` add what the paragraph and its `headings` say.
"""
