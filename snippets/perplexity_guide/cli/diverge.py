"""`perplexity-guide diverge`: how far one model's predictions are from another's."""

import argparse
from contextlib import closing

from perplexity_guide.cli import options, preparing
from perplexity_guide.cli.checking import CheckedRecords
from perplexity_guide.cli.progress import ProgressBar
from perplexity_guide.cli.replacing import replacing
from perplexity_guide.scoring.divergence import with_shorter_context
from perplexity_guide.scoring.record_files import open_records
from perplexity_guide.scoring.scorer import Scorer

HELP = "measure the KL divergence and top-token agreement of two models with one tokenizer"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_record_options(parser)
    options.add_model_options(parser)
    add = parser.add_argument
    add("--against", metavar="NAME", required=True, help="the second model, such as a GGUF file")
    add(
        "--against-revision",
        metavar="COMMIT",
        help="the second model's commit, tag or branch (default: main)",
    )
    add("--against-dtype", choices=options.DTYPES, help="its precision (default: as for --dtype)")
    add("--json", action="store_true", help="print the result as JSON")
    add("--output", metavar="FILE", help="write that JSON to a file")


def run(args: argparse.Namespace) -> None:
    preparing.require_models_extra()
    inputs = [args.file, args.model, args.against]
    with (
        preparing.own_warnings(),
        replacing([] if args.output is None else [args.output], inputs) as files,
        open_records(args.file, args.documents, options.record_keys(args)) as source,
    ):
        records = CheckedRecords(source)
        model = preparing.load_model(args.model, args.revision, args.device, args.dtype)
        dtype = args.against_dtype or args.dtype
        against = preparing.load_model(args.against, args.against_revision, args.device, dtype)
        settings = options.settings_for(with_shorter_context(model, against), args)
        Scorer(model, settings).check(records)
        with closing(ProgressBar(records.characters)) as bar:
            scorer = Scorer(model, settings, bar)
            result = scorer.diverge(bar.reading(records), against, records.mode)
        options.warn_if_unused(args, result.report.protocol)
        for file in files.values():
            print(result.to_json(), file=file)
    print(result.to_json() if args.json else result)
