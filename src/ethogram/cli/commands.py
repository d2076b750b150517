"""The commands and their flags, in the order of the work."""

import json
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option, Typer

import ethogram
from ethogram.cli.output import say, show
from ethogram.core.errors import InputError

app = Typer(
    help="Collect, label and analyze the behaviour of teams of language models.",
    epilog="Example: ethogram example --out demo",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)

Folder = Annotated[Path, Argument(metavar="DIR", help="The study's folder.")]
Out = Annotated[Path, Option(metavar="DIR", help="The study's folder; it is made if need be.")]
DryRun = Annotated[bool, Option("--dry-run", help="Count the calls, and make none.")]
Language = Annotated[str, Option(metavar="en|zh", help="The language of the report and figures.")]

StudyFile = Annotated[Path, Argument(metavar="STUDY", help="A study file, or a preset's name.")]


def _version(asked: bool) -> None:
    if asked:
        say(f"ethogram {ethogram.__version__}")
        raise Exit


@app.callback()
def _options(
    _: Annotated[bool, Option("--version", callback=_version, help="Show the version.")] = False,
) -> None:
    pass


@app.command(epilog="Example: ethogram example --out demo --language zh")
def example(out: Out = Path("out"), language: Language = "en") -> None:
    """Annotate and analyze the example study; it needs no model."""
    show(ethogram.Study(out).example(language=language))


@app.command(epilog="Example: ethogram init paper study.toml")
def init(
    preset: Annotated[
        str,
        Argument(
            metavar="[PRESET]",
            help="team, quickstart, paper, debate, controls, names, mute or pressure.",
        ),
    ] = "team",
    file: Annotated[Path, Argument(metavar="[FILE]", help="Where to write it.")] = Path(
        "study.toml"
    ),
) -> None:
    """Write a commented study file to edit."""
    from ethogram.collect.studyfile import write_preset

    write_preset(preset, file)
    say(f"Wrote {file}. Edit its models, then: ethogram run {file} --out out")


@app.command(epilog="Example: ethogram run study.toml --out out")
def run(study: StudyFile, out: Out = Path("out")) -> None:
    """Collect, annotate and analyze, and write corpus.jsonl."""
    show(ethogram.Study(out).run(study))


@app.command(epilog="Example: ethogram collect study.toml --out out --dry-run")
def collect(study: StudyFile, out: Out = Path("out"), dry_run: DryRun = False) -> None:
    """Generate transcripts; run again, it resumes."""
    show(ethogram.Study(out).collect(study, dry_run=dry_run))


@app.command("import", epilog="Example: ethogram import logs/ --out out")
def import_logs(
    paths: Annotated[list[Path], Argument(metavar="PATH...", help="Files and folders.")],
    out: Out = Path("out"),
    condition: Annotated[
        str | None, Option(metavar="NAME", help="The condition of all that is read.")
    ] = None,
    column: Annotated[
        list[str] | None,
        Option(metavar="FIELD=HEADER", help="A table's own header, such as speaker=who."),
    ] = None,
    regrade: Annotated[
        bool, Option("--regrade", help="Grade from the gold, not by the publisher's flag.")
    ] = False,
) -> None:
    """Read transcripts made elsewhere; the format is detected."""
    if bad := [pair for pair in column or [] if "=" not in pair]:
        raise InputError(f"--column {bad[0]}: write FIELD=HEADER, such as speaker=who.")
    columns = dict(pair.split("=", 1) for pair in column or [])
    study = ethogram.Study(out)
    show(study.import_logs(*paths, condition=condition, columns=columns, regrade=regrade))


@app.command(
    epilog="Example: ethogram annotate out --judge qwen2.5:7b --base-url http://127.0.0.1:11434/v1"
)
def annotate(
    folder: Folder,
    codebook: Annotated[
        Path | None, Option(metavar="FILE", help="Your own acts, behaviours and cues.")
    ] = None,
    judge: Annotated[str | None, Option(metavar="MODEL", help="An LLM to judge turns.")] = None,
    base_url: Annotated[str | None, Option(metavar="URL", help="The judge's server.")] = None,
    api_key_env: Annotated[
        str | None, Option(metavar="NAME", help="The variable that holds the judge's key.")
    ] = None,
    share: Annotated[float, Option(help="The random share of transcripts to judge.")] = 1.0,
    write_batch: Annotated[
        Path | None, Option(metavar="FILE", help="Write the judge's requests as an OpenAI batch.")
    ] = None,
    read_batch: Annotated[
        Path | None, Option(metavar="FILE", help="Read the results of such a batch.")
    ] = None,
    dry_run: DryRun = False,
    jobs: Annotated[int, Option(metavar="N", min=1, help="Processes to label in.")] = 1,
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="A Dask cluster to label on.")
    ] = None,
) -> None:
    """Label the turns; without a judge it needs no model."""
    result = ethogram.Study(folder).annotate(
        codebook=codebook,
        judge=judge,
        base_url=base_url,
        api_key_env=api_key_env,
        share=share,
        write_batch=write_batch,
        read_batch=read_batch,
        dry_run=dry_run,
        jobs=jobs,
        scheduler=scheduler,
    )
    show(result)


@app.command(epilog="Example: ethogram sample out sheet.xlsx --turns 300")
def sample(
    folder: Folder,
    file: Annotated[Path, Argument(metavar="FILE", help="The sheet to write: .xlsx or .csv.")],
    turns: Annotated[int, Option(metavar="N", min=1, help="About how many turns to draw.")] = 200,
    seed: Annotated[int, Option(metavar="N", help="The seed of the draw.")] = 0,
    behaviour: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="Ask only about this behaviour or act; may be repeated."),
    ] = None,
) -> None:
    """Draw a blind sheet for people to label."""
    show(ethogram.Study(folder).sample(file, turns=turns, seed=seed, behaviour=behaviour or ()))


@app.command(epilog="Example: ethogram validate out --labels first.xlsx --labels second.xlsx")
def validate(
    folder: Folder,
    labels: Annotated[
        list[Path] | None, Option(metavar="FILE", help="A filled sheet; give one for each coder.")
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print the tables as JSON.")] = False,
) -> None:
    """Score each labeller against reference labels."""
    result = ethogram.Study(folder).validate(labels or [])
    if as_json:
        tables = {k: json.loads(t.to_json(orient="records")) for k, t in result.tables.items()}
        say(json.dumps(tables | {"notes": result.notes}, indent=1))
        result.notes = []
    show(result)


@app.command(epilog="Example: ethogram train out")
def train(folder: Folder) -> None:
    """Fit the learned labeller on the judge's or people's labels."""
    show(ethogram.Study(folder).train())


@app.command(epilog="Example: ethogram analyze out --baseline cot --language zh")
def analyze(
    folder: Folder,
    baseline: Annotated[
        str | None, Option(metavar="CONDITION", help="The condition to compare the others with.")
    ] = None,
    language: Language = "en",
) -> None:
    """Write report.html, tables/ and figures/."""
    show(ethogram.Study(folder).analyze(baseline=baseline, language=language))


Only = Annotated[list[str] | None, Option(metavar="NAME", help="Keep only this; may be repeated.")]


@app.command(epilog="Example: ethogram export out corpus.xlsx --behaviour leadership")
def export(
    folder: Folder,
    file: Annotated[
        Path,
        Argument(metavar="FILE", help="Ends in .jsonl, .csv, .tsv, .xlsx, .parquet or .convokit."),
    ],
    condition: Only = None,
    role: Only = None,
    behaviour: Only = None,
) -> None:
    """Write the corpus, labelled yet or not, and its data card."""
    study = ethogram.Study(folder)
    show(study.export(file, condition=condition or (), role=role or (), behaviour=behaviour or ()))
