"""Rank a mixed pile of documents by perplexity, and classify sentences with two n-gram models.

The pile has 8 documents of each of six kinds. Three kinds are text and three are junk, and the
filter keeps the half with the lower perplexity. The English and Scots notes say the same things.
A language model wrote both for this experiment, and the advertisements too.

The classifier's two bigram models have the same vocabulary and the same number of training words:
Moby-Dick's training chapters, and the addresses of the odd years from 1841 to 1859. The test
sentences are from the test chapters and the addresses of 1850 and 1860: up to 500 of each.
"""

import random
import string
from collections import Counter
from itertools import accumulate
from typing import Any

import perplexity_guide as pg
from experiments import book
from perplexity_guide.ngram import KneserNey, NgramModel
from scripts.evidence.record.shared import corpora
from scripts.evidence.record.shared.tallies import scored

MODELS = ["EleutherAI/pythia-70m"]
SLOW = True
DOCUMENTS, WORDS = 8, 24
TRAINING_WORDS, TEST_SENTENCES, LENGTHS = 100_000, 500, (2, 5, 10)
Sentences = list[tuple[str, ...]]

NOTES = {
    "I don't know where the children have gone. They were playing outside the house all morning, "
    "and now it is getting dark.": "I dinna ken whaur the bairns hae gane. They were playin "
    "ootside the hoose aw mornin, and noo it is gettin mirk.",
    "The old man went down to the town for some bread, but the shop was shut, so he came home "
    "with nothing.": "The auld man gaed doon tae the toun for some breid, but the shop wis shut, "
    "sae he cam hame wi naethin.",
    "It was a cold, wet night, and we could not see the road. My brother said that we should "
    "wait until tomorrow.": "It wis a cauld, weet nicht, and we couldna see the road. Ma brither "
    "said that we should bide till the morn.",
    "She has two little dogs and a big brown cow. Every day she takes them over the hill to the "
    "stream.": "She has twa wee dugs and a muckle broon coo. Ilka day she taks them ower the brae "
    "tae the burn.",
    "You must not tell your mother about the broken window. I will give you the money to have it "
    "put right.": "Ye maunna tell yer mither aboot the broken windae. I will gie ye the siller "
    "tae hae it pit richt.",
    "There were a lot of people at the church on Sunday. Most of them had walked a long way "
    "through the snow.": "There were a wheen o folk at the kirk on Sunday. Maist o them had "
    "walkit a lang wey throu the snaw.",
    "My father worked on the boats when he was young. He always said that the sea was no place "
    "for a boy.": "Ma faither wrocht on the boats when he wis young. He aye said that the sea wis "
    "nae place for a laddie.",
    "The girl was crying because she had lost her shoes. We looked all round the garden, but we "
    "did not find them.": "The lassie wis greetin because she had tint her shuin. We lookit aw "
    "roond the gairden, but we didna find them.",
}
ADVERTISEMENTS = [
    "Buy cheap watches now!",
    "Click here to win.",
    "Best prices, free delivery.",
    "Page not found, sorry.",
    "Sign up for offers.",
    "Hot deals every day!",
    "Download the app today.",
    "Share this with friends.",
]


def pile() -> dict[str, list[str]]:
    rng = random.Random(0)
    speech = corpora.passages(corpora.address(2021), DOCUMENTS, WORDS)

    def random_word() -> str:
        return "".join(rng.choices(string.ascii_lowercase, k=rng.randint(2, 7)))

    return {
        "speech": speech,
        "English notes": list(NOTES),
        "Scots notes": list(NOTES.values()),
        "repeated line": [" ".join([line] * (WORDS // 4)) for line in ADVERTISEMENTS],
        "shuffled words": [" ".join(rng.sample(text.split(), WORDS)) for text in speech],
        "random letters": [" ".join(random_word() for _ in range(WORDS)) for _ in speech],
    }


def address_sentences(years: range) -> Sentences:
    return list(book.as_sentences(" ".join(map(corpora.address, years))))


def first_words(sentences: Sentences) -> Sentences:
    ends = list(accumulate(map(len, sentences)))
    assert ends[-1] >= TRAINING_WORDS
    return [s for s, end in zip(sentences, ends, strict=True) if end <= TRAINING_WORDS]


def classify() -> dict[str, Any]:
    """How many sentences go to their own source, when only their first words are read."""
    training = {
        "novel": first_words(list(book.sentences("train"))),
        "addresses": first_words(address_sentences(range(1841, 1860, 2))),
    }
    test = {"novel": book.sentences("test"), "addresses": address_sentences(range(1850, 1861, 10))}
    counts = Counter(word for group in training.values() for s in group for word in s)
    shared = [word for word in counts if counts[word] > 1]
    models = {
        name: NgramModel(group, 2, smoothing=KneserNey(0.75), vocabulary=shared)
        for name, group in training.items()
    }

    def source(words: tuple[str, ...]) -> str:
        """The end token is left out, because the sentence has been cut."""
        probs = {name: model.target_probs([words])[:-1] for name, model in models.items()}
        return min(probs, key=lambda name: pg.perplexity(probs[name]))

    chosen = [
        (name, sentence)
        for name, group in test.items()
        for sentence in [s for s in group if len(s) >= max(LENGTHS)][:TEST_SENTENCES]
    ]
    return {
        "training_words": TRAINING_WORDS,
        "sentences": dict(Counter(name for name, _ in chosen)),
        "right": {str(n): sum(source(s[:n]) == name for name, s in chosen) for n in LENGTHS},
    }


def record() -> dict[str, Any]:
    return {
        "example": next(iter(NOTES.items())),
        "pile": {kind: scored(texts, MODELS[0]) for kind, texts in pile().items()},
        "classifier": classify(),
    }
