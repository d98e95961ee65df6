"""How far one model's predictions are from another's, as JSON and in words."""

import math
from dataclasses import asdict, dataclass, field

from perplexity_guide.backends.protocol import Description
from perplexity_guide.core.measures import power
from perplexity_guide.core.tally import Tally
from perplexity_guide.reports.encoding import strict_json
from perplexity_guide.reports.report import FORMAT, Report
from perplexity_guide.reports.summary import named_model, sentence


@dataclass(frozen=True)
class Divergence:
    """The result of `diverge`, for a model A against a model B. Print it for a summary.

    >>> import perplexity_guide as pg
    >>> same = pg.diverge(["The cat sat."], "EleutherAI/pythia-14m", "EleutherAI/pythia-14m")
    >>> same.mean_kl_nats, same.same_top_token, same.perplexity_ratio
    (0.0, 1.0, 1.0)
    """

    mean_kl_nats: float
    """The mean of KL(A, B) over the scored tokens."""
    p99_kl_nats: float
    """The least KL that 99% of the tokens do not exceed, to four significant digits."""
    same_top_token: float
    """The fraction of tokens at which A and B have the same most probable token."""
    report: Report = field(repr=False)
    """A's report, as `score` gives it."""
    against_total: Tally = field(repr=False)
    """B's negative log-likelihood of the same tokens."""
    against: Description = field(repr=False)
    """B's name, revision, precision and device."""

    @property
    def tokens(self) -> int:
        """How many tokens were scored."""
        return self.report.total.tokens

    @property
    def perplexity_ratio(self) -> float | None:
        """B's perplexity over A's; None if both are infinite."""
        difference = self.against_total.nats_per_token - self.report.total.nats_per_token
        return None if math.isnan(difference) else power(math.e, difference)

    def to_json(self) -> str:
        """What `perplexity-guide diverge --json` prints."""
        names = ("mean_kl_nats", "p99_kl_nats", "same_top_token", "perplexity_ratio", "tokens")
        return strict_json(
            {
                "format": FORMAT,
                **{name: getattr(self, name) for name in names},
                "perplexity": self.report.total.perplexity,
                "against_perplexity": self.against_total.perplexity,
                "skipped_records": self.report.skipped_records,
                "protocol": asdict(self.report.protocol),
                "against": self.against._asdict(),
            }
        )

    def __str__(self) -> str:
        ratio = "none" if self.perplexity_ratio is None else f"{self.perplexity_ratio:.4f}"
        rows = [
            ("Mean KL(A, B)", f"{self.mean_kl_nats:.4g} nats"),
            ("99th percentile", f"{self.p99_kl_nats:.4g} nats"),
            ("Same top token", f"{self.same_top_token:.2%} of {self.tokens:,}"),
            ("Perplexity ratio", f"{ratio} (B / A)"),
        ]
        if skipped := self.report.skipped_records:
            rows.append(("Blank records", f"{skipped:,} skipped"))
        b = self.against
        return "\n".join(
            [
                *(f"{name:<17} {figure}" for name, figure in rows),
                "",
                f"A: {sentence(self.report)}",
                f"B: {named_model(b.model, b.model_revision)} has a perplexity of "
                f"{self.against_total.perplexity:.2f} on the same tokens, in {b.dtype}.",
            ]
        )
