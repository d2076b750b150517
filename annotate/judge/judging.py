"""Judging a study, and saying where that leaves it."""

from pathlib import Path

from ethogram.annotate.judge.batch_requests import write_requests
from ethogram.annotate.judge.batch_results import MAX_BYTES, load_results, store_results
from ethogram.annotate.judge.ledger import Ledger, Standing
from ethogram.annotate.judge.live import ask_live
from ethogram.annotate.judge.requests import Judge
from ethogram.core.codebook import Codebook
from ethogram.core.errors import InputError
from ethogram.core.files import check_size
from ethogram.core.models.messages import estimate_tokens
from ethogram.core.models.model import Model
from ethogram.core.nouns import counted
from ethogram.core.records import Usage
from ethogram.core.result import Result
from ethogram.core.store import Store


def check_judging(
    model: Model, share: float, write_batch: Path | None, read_batch: Path | None, dry_run: bool
) -> None:
    """Refuses what cannot work, without reading the study."""
    if not 0 < share <= 1:
        raise InputError(f"--share {share:g}: give a fraction above 0 and up to 1, such as 0.1.")
    if write_batch and write_batch.suffix.lower() != ".jsonl":
        raise InputError(f"{write_batch}: end the name of a batch file in .jsonl.")
    if read_batch:
        check_size(read_batch, MAX_BYTES)
        if write_batch and write_batch.resolve() == read_batch.resolve():
            raise InputError(f"{write_batch} holds the results. Give --write-batch another file.")
    if not (write_batch or read_batch or dry_run) and (unready := model.unready()):
        raise InputError(f"The judge {model.name} cannot be called: {unready[1]}")


def judge_study(
    store: Store,
    codebook: Codebook,
    model: Model,
    *,
    share: float = 1.0,
    write_batch: Path | None = None,
    read_batch: Path | None = None,
    dry_run: bool = False,
) -> Result:
    """Asks only for what is missing. Given both batch files, it reads first and writes the rest."""
    check_judging(model, share, write_batch, read_batch, dry_run)
    ledger = Ledger(store, Judge(model, codebook), share)
    if dry_run or (write_batch and not read_batch):
        plan = write_requests(ledger, write_batch) if write_batch and not dry_run else _plan(ledger)
        return plan + _cautions(ledger.standing(), model)
    result = store_results(ledger, load_results(read_batch)) if read_batch else ask_live(ledger)
    standing = ledger.standing()
    if standing.judged:
        ledger.record()  # The judge that ran last settles the final value, even with no new label.
    result += _cautions(standing, model) + _outcome(standing, model, batch=read_batch is not None)
    return result + write_requests(ledger, write_batch) if write_batch else result


def _plan(ledger: Ledger) -> Result:
    model, shared = ledger.judge.model, estimate_tokens(ledger.judge.instructions)
    sizes = [shared + estimate_tokens(request.text or "") for request in ledger.to_ask()]
    note = f"{model.name} needs {counted(len(sizes), 'call')}. None was made."
    if not sizes:
        return Result([note])
    cost = model.cost(Usage(input_tokens=sum(sizes), output_tokens=0))
    size = (
        f"They hold about {sum(sizes):,} input tokens{f', which cost {cost:.2f}' if cost else ''}. "
        f"The longest has {max(sizes):,}, and all share their first {shared:,}."
    )
    return Result([note, size])


def _cautions(standing: Standing, model: Model) -> Result:
    if not standing.turns:
        return Result(["No speech turn is there to judge. If you gave --share, raise it."])
    if not standing.took_part:
        return Result()
    warning = (
        f"Warning: the judge {model.name} also took part in {standing.took_part:,} of the "
        f"{counted(standing.transcripts, 'transcript')}, and may favour its own turns. "
        "Compare it with another judge, or with `ethogram validate`."
    )
    return Result([warning])


def _outcome(standing: Standing, model: Model, batch: bool) -> Result:
    note = (
        f"{model.name} has judged {standing.judged:,} of {counted(standing.turns, 'turn')} "
        f"in {counted(standing.transcripts, 'transcript')}."
    )
    failed = standing.errors.total()
    if not (left := standing.turns - standing.judged):
        return Result([note])
    reasons = [f"  {count:,} × {error}" for error, count in standing.errors.most_common(3)]
    fix = (
        "Read the other result files, or ask for only these with --write-batch or live calls."
        if batch
        else "Run the same command again to ask for only these."
    )
    summary = f"Not judged: {counted(left, 'turn')} ({failed:,} failed, {left - failed:,} waiting)."
    return Result([note], ["\n".join([summary, *reasons, fix])])
