"""Six sentences, on which the note on smoothing works each method by hand."""

# --8<-- [start:corpus]
from perplexity_guide.ngram import NgramModel

lines = [
    "we like ice cream",
    "they like ice cream",
    "we like jam",
    "we sell ice cream",
    "they sell tea",
    "we drink tea",
]
train = [line.split() for line in lines]
bigram = NgramModel(train, order=2, unknown=False)
# --8<-- [end:corpus]
