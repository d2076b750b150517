"""The report as a reader uses it, in headless Chromium."""

import json
import re
import shutil

import pytest

from ethogram.analyze.report import browser
from support.studies import RIGHT, WRONG, Run, analyze, build, report_text, run, said, solo

HOSTILE = '</script><script>window.ran = 1</script><img src=x onerror="window.ran = 1"><!--'
FLAGS = """--disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync"""


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    spoken = "😀 不对。建议先求单价。再试一次。"
    advice = said("decider", acts=("advise",), text=spoken, heard="😀 不对。再试一次。")
    transcript, labels = run("team", 0, said(answer=WRONG), advice, said(answer=RIGHT))
    labels[1] = labels[1].model_copy(update={"evidence": {"advise": [(5, 12)]}})
    runs = [
        Run(transcript, labels),
        run("team", 1, said(answer=WRONG), said("decider", acts=("decide",))),
        run(HOSTILE, 0, said(HOSTILE, WRONG, ("agree",), HOSTILE), said("peer", scripted=True)),
    ]
    study = build(tmp_path_factory.mktemp("study"), runs)
    analyze(study, baseline="team")
    return study


@pytest.fixture(scope="module")
def chromium():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if path is None:
        pytest.skip("Chromium is not on the PATH")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FLAGS.split()).new_context()


@pytest.fixture
def page(chromium, study):
    page, address, events = chromium.new_page(), (study.dir / "report.html").as_uri(), []
    page.on("pageerror", lambda error: events.append(error))
    page.on("request", lambda request: events.append(request.url))
    page.goto(address)
    yield page
    page.close()
    assert events == [address]


def test_markup_in_a_turn_a_speaker_and_a_condition_stays_text(page):
    page.select_option("[name=condition]", HOSTILE)
    assert page.locator(".turn .who b").first.text_content() == HOSTILE
    assert page.locator(".turn .text").first.text_content() == HOSTILE
    assert HOSTILE in page.locator("#findings").text_content()
    assert page.locator(".turn.scripted .tag").text_content() == "scripted"
    assert page.evaluate("window.ran") is None


def test_a_rate_leads_to_its_turns_with_evidence_and_what_was_struck_out(page):
    page.click('tr[data-condition=team][data-role=decider] a[data-behaviour="advise"]')
    assert page.locator("#found").text_content() == "Transcripts: 1. Matching turns: 1."
    turn = page.locator(".turn.match")
    assert turn.locator("mark").text_content() == "建议先求单价。"
    assert turn.locator("del").text_content() == "建议先求单价。"
    assert "labelled by builtin" in turn.text_content()
    page.select_option("[name=behaviour]", "leadership")
    assert page.locator("#list button").count() == 2
    page.select_option("[name=outcome]", "wrong")
    assert page.locator("#conversation h3").text_content() == "team/1/0 wrong"
    assert page.evaluate("[...document.fonts].map(font => font.status)") == ["loaded"]


def test_a_large_study_embeds_a_stated_sample_that_keeps_rare_acts(tmp_path, monkeypatch):
    monkeypatch.setattr(browser, "MAX_BYTES", 5_000)
    study = build(tmp_path, (solo("log", n, n % 2, ("learn",) * (n == 150)) for n in range(200)))
    analyze(study)
    page = (tmp_path / "report.html").read_text("utf-8")
    embedded = re.search('id="transcripts" type="application/json">(.*?)</script>', page)[1]
    kept = [transcript["id"] for transcript in json.loads(embedded)]
    assert 4_500 < len(embedded) < 5_100
    assert "log/150/0" in kept
    assert f"it holds {len(kept)} of the 200 transcripts" in report_text(study)
