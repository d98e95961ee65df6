"""The numbers of practice/reporting.md, which reports the run of practice/your-model.md."""

from recordings import recording

RUN = recording("your_model")
REPORT = RUN["report"]
PERPLEXITIES = [run["perplexity"] for run in (REPORT, *RUN["options"].values())]
