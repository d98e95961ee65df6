"""`perplexity-guide score`: a causal model's perplexity on some records, with its protocol."""

import argparse
import sys
from contextlib import ExitStack, closing

from perplexity_guide.cli import options, preparing
from perplexity_guide.cli.outputs import Outputs, add_output_options, output_names
from perplexity_guide.cli.progress import ProgressBar
from perplexity_guide.cli.replacing import replacing
from perplexity_guide.cli.resuming import resumable
from perplexity_guide.reports.summary import summary
from perplexity_guide.scoring.documents import open_records
from perplexity_guide.scoring.planning import plan
from perplexity_guide.scoring.stream import score_windows
from perplexity_guide.scoring.totals import add_up

HELP = "score texts, completions or chats with a causal Transformers model"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_record_options(parser)
    options.add_model_options(parser)
    add_output_options(parser)
    parser.add_argument(
        "--resume", action="store_true", help="go on from where the same command was stopped"
    )


def run(args: argparse.Namespace) -> None:
    preparing.require_models_extra()
    with preparing.own_warnings(), ExitStack() as until_printed:
        with ExitStack() as stack:
            files = stack.enter_context(replacing(output_names(args), inputs=[args.file]))
            outputs = Outputs(args, files)
            keys = options.record_keys(args, outputs.keep)
            records = stack.enter_context(open_records(args.file, args.documents, keys))
            characters = preparing.check_records(records)

            model = preparing.load_model(args.model, args.revision, args.device, args.dtype)
            settings = options.settings_for(model, args)
            predict = until_printed.enter_context(resumable(args, model))
            bar = stack.enter_context(closing(ProgressBar(characters)))

            documents = plan(bar.reading(records), model, settings)
            stream = score_windows(documents, model, settings.batch_size, bar, predict)
            stream = outputs.writing(stream, model.tokenization)
            report = add_up(stream, model, settings, records.mode)
            outputs.finish(report)
        sys.stdout.writelines(report.json_pieces() if args.json else [summary(report)])
        print(flush=True)
