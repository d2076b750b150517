import pytest

from ethogram import Study
from support import ROOT, cli
from support.collecting import SOLO, TEAM, collected, in_turn, numbered, write_study

FORK = '\n[[conditions]]\nname = "f"\n'
FAULTS = [
    ("seed = 1", "sede = 1", "line 1 (sede)", 'Did you mean "seed"?'),
    ("seed = 1", "seed = ", "line 1", "key = value"),
    ("seed = 1", 'language = "cn"', "line 1", "en, zh, zh-Hant"),
    ("seed = 1", "repeats = 0", "line 1", "greater than or equal to 1"),
    ("seed = 1", "budget = 3", "models.", "input_price"),
    ("baseline = true", "basline = true", "line 6", 'Did you mean "baseline"?'),
    ("baseline = true", "rounds = 2", "line 6", "unknown key for solo"),
    ("baseline = true", "temperature = [0.5, 7]", "line 6", "less than or equal to 2"),
    ("baseline = true", "temperature = []", "line 6", "empty"),
    ("baseline = true", 'against = "taem"', "line 6", 'Did you mean "team"?'),
    ("baseline = true", 'names = "prefx"', "line 6", 'Did you mean "prefix"?'),
    ("baseline = true", 'prompts.sol = "x"', "line 6", 'Did you mean "solo"?'),
    ("baseline = true", 'prompts.answer = "{questoin}"', "line 6", "{question}"),
    ("baseline = true", FORK + 'origin = "tem"\nmute = ["advise"]', "line 9", '"team"?'),
    ("baseline = true", FORK + 'origin = "team"\nmute = ["advice"]', "line 10", '"advise"?'),
    ("baseline = true", FORK + 'origin = "team"\nsay = "x"\nrole = "decder"', "line 11", "decider"),
    ('model = "solo"', 'model = "sollo"', "line 5", 'Did you mean "solo"?'),
    ('protocol = "solo"', 'protocol = "sole"', "line 4", 'Did you mean "solo"?'),
    ('protocol = "solo"', "", "conditions[1].protocol", "missing"),
    ('name = "cot"', 'name = "team"', "line 8", "two conditions"),
    ("decider = ", "decder = ", "line 10", 'Did you mean "decider"?'),
    ('decider = "decider", ', "", "line 10", '"decider" has no model'),
    ('path = "q.json"', 'name = "gsm8"', "line 12", 'Did you mean "gsm8k"?'),
    ('path = "q.json"', 'path = "none.csv"', "none.csv", "no such file"),
    ("[[tasks]]", "[tasks]", "line 11", "double brackets"),
    ("base_url", "baseurl", "line 15", 'Did you mean "base_url"?'),
    ("[models.a]", "[models.qwen2.5]", "models.qwen2", "Quote a name"),
    ("[models.a]", "[models.千问]", "line", "Quote a name"),
    ("baseline = true", 'mute = ["advise"]', "conditions[1].origin", "missing"),
    ("base_url", 'extra.api_key = "SECRET"\nbase_url', "extra", "api_key_env"),
    ("base_url", "extra.top_p = nan\nbase_url", "extra", "finite"),
    ("http://", "", "line 15", "whole address"),
    ("base_url", 'api_key_env = "TEST_KYE"\nbase_url', "line 15", 'Did you mean "TEST_KEY"?'),
    ("base_url", 'api_key = "sk-SECRET"\nbase_url', "line 15", "api_key_env"),
    ("base_url", 'api_key_env = "sk-SECRET"\nbase_url', "line 15", "not the key"),
    ("http://", "http://me:SECRET@", "line 15", "keep keys out"),
]


@pytest.mark.parametrize(("old", "new", "place", "fix"), FAULTS)
def test_a_fault_gives_its_place_and_fix(server, tmp_path, monkeypatch, old, new, place, fix):
    monkeypatch.setenv("TEST_KEY", "x")
    study = write_study(tmp_path, server.url, SOLO, TEAM, top="seed = 1")
    study.write_text(study.read_text().replace(old, new, 1))
    ran = cli("collect", study, "--out", tmp_path / "out")
    assert ran.status == 2
    assert place in ran.err and fix in ran.err and "SECRET" not in ran.err
    assert not server.requests and not (tmp_path / "out").exists()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
def test_a_study_file_saved_on_windows(server, tmp_path, encoding):
    study = write_study(tmp_path, server.url, SOLO.replace("cot", "逐步推理的基线"))
    study.write_bytes(study.read_text(encoding="utf-8").replace("\n", "\r\n").encode(encoding))
    assert "逐步推理的基线: 1 done" in cli("collect", study, "--out", tmp_path / "out").out


def test_lists_expand_and_comparisons_find_their_match(server, tmp_path):
    baselines = 'name = "cot"\nprotocol = "solo"\nmodel = ["a", "b"]\nbaseline = true'
    teams = 'name = "t"\nprotocol = "team"\nmodel = "c"\nmodels.worker = ["a", "b"]\nrounds = 1'
    found = collected(tmp_path, server, baselines, teams + "\ntemperature = [0.5, 1.0]")
    conditions = {c["name"]: c for c in found[0]["study"]["conditions"]}
    assert {name: c.get("against") for name, c in conditions.items()} == {
        "cot model=a": None,
        "cot model=b": None,
        "t worker=a temperature=0.5": ["cot model=a"],
        "t worker=a temperature=1.0": ["cot model=a"],
        "t worker=b temperature=0.5": ["cot model=b"],
        "t worker=b temperature=1.0": ["cot model=b"],
    }
    factors = conditions["t worker=b temperature=0.5"]["factors"]
    assert (factors["model.worker"], factors["temperature"], factors["roles"]) == ("b", 0.5, True)


@pytest.mark.parametrize(
    "condition",
    [
        'protocol = "team"\nrounds = 2',
        'protocol = "debate"\nrounds = 2\nboth_orders = true',
        *(f'protocol = "{name}"' for name in ["solo", "peers", "vote", "refine", "group"]),
    ],
)
@pytest.mark.parametrize(
    ("bound", "reply"), [("least", "CORRECT.\nAnswer: 4\nWINNER=PRO"), ("most", "Hmm.")]
)
def test_a_dry_run_gives_the_least_and_most_calls(server, tmp_path, condition, bound, reply):
    def script(request):
        asked = request["messages"][-1]["content"]
        return "CORRECT" if bound == "least" and "briefly, and end" in asked else reply

    server.script = script
    table = f'name = "x"\nmodel = "a"\n{condition}'
    file = write_study(tmp_path, server.url, table, questions=numbered(2), top="repeats = 2")
    study = Study(tmp_path / "out")
    [calls] = study.collect(file, dry_run=True).tables["plan"][f"{bound}_calls"]
    assert not server.requests and not study.dir.exists()
    study.collect(file)
    assert len(server.requests) == calls
    assert study.collect(file, dry_run=True).tables["plan"]["most_calls"].sum() == 0


def test_a_dry_run_estimates_the_cost(server, tmp_path):
    server.script = in_turn(solo=["4"])
    prices = "input_price = 0\noutput_price = 1000\nmax_tokens = 100"
    file = write_study(tmp_path, server.url, SOLO, questions=numbered(5), model=prices)
    assert "cost about 0.5 to 0.5" in cli("collect", file, "--dry-run").out


@pytest.mark.parametrize("name", [path.stem for path in (ROOT / "data/presets").glob("*.toml")])
def test_init_writes_each_preset_and_overwrites_nothing(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ETHOGRAM_TASK_MIRROR", "http://127.0.0.1:1")
    assert name in cli("init", "--help").out
    assert cli("init", name).status == 0
    assert cli("collect", "study.toml", "--dry-run").status == 0
    (tmp_path / "study.toml").write_text("mine")
    assert cli("init", name).status == 2
    assert (tmp_path / "study.toml").read_text() == "mine"
