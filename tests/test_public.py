"""What programs may rely on. A line here is never changed or removed; new ones may be added."""

import inspect
import re
from importlib import import_module

import pytest
from typer.main import get_command

import ethogram
from ethogram.cli.commands import app
from support import cli

CALLS = {
    "ethogram": [
        "extract_answer(text, kind)",
        "read_verdict(text)",
        "Study(dir)",
        "Study.example(self, *, language='en')",
        "Study.run(self, study)",
        "Study.collect(self, study, *, dry_run=False)",
        "Study.import_logs(self, *paths, condition=None, columns=None, regrade=False)",
        "Study.annotate(self, *, codebook=None, judge=None, base_url=None, api_key_env=None, "
        "share=1.0, write_batch=None, read_batch=None, dry_run=False, jobs=1, scheduler=None)",
        "Study.sample(self, file, *, turns=200, seed=0, behaviour=())",
        "Study.validate(self, labels=())",
        "Study.train(self)",
        "Study.analyze(self, *, baseline=None, language='en')",
        "Study.export(self, file, *, condition=(), role=(), behaviour=())",
        "Study.turns(self)",
    ],
    "ethogram.collect.protocol": [
        "Seat(name, least, most, role='')",
        "Outcome.of(*turns)",
        "Protocol.seats(self)",
        "Protocol.run(self, talk)",
    ],
    "ethogram.collect.talk": [
        "Talk.agent(self, seat, system=None, **values)",
        "Talk.equals(self, count, role, system)",
        "Talk.say(self, agent, prompt, sees=(), round=1, **values)",
        "Talk.together(self, agents, prompt, sees=(), round=1, **values)",
        "Talk.rule(self, agent, prompt, sees, round=1, read=read_review, **values)",
        "Talk.script(self, agent, line, sees=(), **values)",
    ],
    "ethogram.core.codebook": ["study_codebook(store)"],
    "ethogram.core.store": [
        "open_store(folder, *, write=False, create=False)",
        "Store.transcripts(self)",
        "Store.put_labels(self, labeller, labels)",
    ],
}
COMMANDS = {
    "example": "--out --language",
    "init": "preset file",
    "run": "study --out",
    "collect": "study --out --dry-run",
    "import": "paths --out --condition --column --regrade",
    "annotate": "folder --codebook --judge --base-url --api-key-env --share --write-batch "
    "--read-batch --dry-run --jobs --scheduler",
    "sample": "folder file --turns --seed --behaviour",
    "validate": "folder --labels --json",
    "train": "folder",
    "analyze": "folder --baseline --language",
    "export": "folder file --condition --role --behaviour",
}


def test_the_root_package_offers_these_names_and_no_others():
    names = ["EthogramError", "InputError", "Result", "Study", "extract_answer", "read_verdict"]
    assert dir(ethogram) == names
    assert issubclass(ethogram.InputError, ethogram.EthogramError)
    assert list(vars(ethogram.Result())) == ["notes", "problems", "tables", "figures"]
    methods = {f"Study.{name}" for name in vars(ethogram.Study) if not name.startswith("_")}
    assert methods <= {call.partition("(")[0] for call in CALLS["ethogram"]}


@pytest.mark.parametrize(("home", "call"), [(home, c) for home in CALLS for c in CALLS[home]])
def test_calls_keep_their_arguments(home, call):
    name, found = call.partition("(")[0], import_module(home)
    for part in name.split("."):
        found = getattr(found, part)
    parameters = inspect.signature(found).parameters.values()
    bare = inspect.Signature([one.replace(annotation=one.empty) for one in parameters])
    assert name + re.sub(r"<function (\w+) .*?>", r"\1", str(bare)) == call


def test_commands_keep_their_arguments_and_flags():
    commands = get_command(app).commands
    found = {name: " ".join(p.opts[0] for p in one.params) for name, one in commands.items()}
    assert found == COMMANDS


@pytest.mark.parametrize("command", COMMANDS)
def test_every_help_ends_with_an_example(command):
    ran = cli(command, "--help")
    assert ran.status == 0 and f"Example: ethogram {command}" in ran.out


def test_the_version_can_be_asked_for():
    assert cli("--version").out.strip() == f"ethogram {ethogram.__version__}"
