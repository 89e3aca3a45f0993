"""The page, in real Chromium."""

import json
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from polyseme import Tagger, wordnet
from polyseme.corpora.user_corpus import read_tagged

SENTENCE = "She sat on the bank and watched the boats."
_QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]

expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if path is None:
        pytest.skip("needs chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=_QUIET)


@pytest.fixture
def visit(browser, client):
    """Open a page, which must raise no error and load nothing from elsewhere."""
    faults = []
    with browser.new_context() as context:
        context.set_default_timeout(60_000)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda said: "Policy" in said.text and faults.append(said.text))

        def visit(path="/", server=client):
            own = str(server.base_url)
            page.on("request", lambda asked: own in asked.url or faults.append(asked.url))
            page.goto(own + path)
            return page

        yield visit
    assert not faults


@pytest.fixture
def page(visit):
    page = visit()
    expect(page.locator(".word").first).to_be_visible()
    return page


def tag(page, text):
    page.get_by_label("Text", exact=True).fill(text)
    page.get_by_role("button", name="Tag", exact=True).click()
    expect(page.locator("#panes")).to_have_attribute("aria-busy", "false")


def word(page, text):
    return page.locator(".word").get_by_text(text, exact=True).first


def choose(page, text, key):
    word(page, text).click()
    page.get_by_role("button", name="senses").click()
    page.get_by_role("row").filter(has_text=key).get_by_role("button", name="Choose").click()


def export(page, path):
    with page.expect_download() as download:
        page.get_by_role("button", name="Export").click()
    download.value.save_as(path)
    return [json.loads(line) for line in path.read_text().splitlines()]


def test_words_are_marked_after_emoji_and_markup_stays_text(page):
    text = (
        "👩‍👩‍👧 😀 bank <img src=x onerror=boom()> <b>dog</b> &amp;\n𝒳 They called the match off."
    )
    tag(page, text)
    words = Tagger().tag(text).words
    assert page.locator(".word").all_text_contents() == [word.text for word in words]
    assert page.locator(".marked").text_content() == text
    assert page.locator(".marked :not(span)").count() == 0
    shades = page.locator(".word").evaluate_all(
        "all => all.map(word => +getComputedStyle(word).backgroundColor.match(/[.\\d]+(?=\\))/))"
    )
    assert shades == pytest.approx([0.04 + 0.42 * word.confidence for word in words], abs=0.01)
    page.locator(".particle").click()
    expect(page.locator("#word-title")).to_have_text("called")


def test_a_word_shows_its_ranked_senses_and_a_graph_to_walk(page):
    tag(page, SENTENCE)
    word(page, "bank").click()
    ranked = Tagger().disambiguate(SENTENCE, "bank").alternatives
    assert page.locator(".meaning span").all_text_contents() == [s.definition for s, _ in ranked]
    expect(page.locator(".chance").first).to_have_text(f"{ranked[0].probability:.0%}")

    page.locator(".meaning").filter(has_text="bank%1:17:01::").click()
    page.get_by_role("button", name="hypernym slope").click()
    expect(page.locator(".centre")).to_have_text("slope")
    expect(page.locator(".web path")).to_have_count(10)
    neighbours = page.locator(".node").all_text_contents()
    page.get_by_role("button", name="More neighbours").click()
    assert (
        "hypernym geological formation" in neighbours != page.locator(".node").all_text_contents()
    )
    page.get_by_role("navigation").get_by_role("button", name="bank").click()
    expect(page.locator(".centre")).to_have_text("bank")


def test_two_methods_stand_side_by_side_with_their_reasons(page):
    text = "The bank raised its interest rates."
    tag(page, text)
    page.get_by_label("Compare with").select_option("first-sense")
    expect(page.locator("#panes h2")).to_have_text(["neural", "first-sense"])
    left, right = (pane.bounding_box() for pane in page.locator("#panes > *").all())
    assert left["y"] == right["y"]
    expect(page.locator("#panes .differs").get_by_text("bank")).to_have_count(2)
    word(page, "bank").click()
    for place, method in enumerate(["neural", "first-sense"]):
        why = Tagger(method, explain=True).disambiguate(text, "bank").explanation
        expect(page.locator("#senses .verdict").nth(place)).to_have_text(f"{method}: {why}")


def test_corrections_outlast_the_text_and_a_reload_and_can_be_trained_on(page, run, tmp_path):
    first, second = "😀 A pilot may bank\u2028the plane.", "Fish swim in the bank."
    tag(page, first)
    choose(page, "bank", "bank%1:04:00::")
    word(page, "plane").click()
    page.get_by_role("button", name="No sense here").click()
    tag(page, second)
    page.once("dialog", lambda dialog: dialog.accept())
    page.reload()
    choose(page, "bank", "bank%1:21:01::")
    expect(page.locator("#tally")).to_have_text("3 corrections in 2 texts")

    path = tmp_path / "senses.jsonl"
    records = export(page, path)
    assert [record["text"] for record in records] == [first, second]
    for fields in (fields for record in records for fields in record["words"] if fields["key"]):
        sense = wordnet().sense(fields["key"])
        assert (fields["lemma"], fields["pos"], fields["synset"]) == (
            sense.lemma,
            sense.pos,
            sense.synset.id,
        )
    labels = {first[label.start : label.end]: label for label in next(read_tagged(path)).labels}
    assert (labels["bank"].keys, labels["plane"].kind) == (("bank%1:04:00::",), "none")
    assert labels["pilot"].kind == "sense"
    assert run("train", "--method", "naive-bayes", "-i", path, "-o", tmp_path / "m").status == 0
    assert Tagger(tmp_path / "m").disambiguate(second, "bank").sense.key == "bank%1:21:01::"

    page.get_by_label("Only the words that I chose").check()
    assert [len(record["words"]) for record in export(page, path)] == [2, 1]


def test_the_keyboard_does_it_all(page):
    def press(*keys):
        for key in keys:
            page.keyboard.press(key)

    press("Tab", "Tab", "Control+a")
    page.keyboard.insert_text(SENTENCE)
    press("Control+Enter")
    expect(page.locator(".marked")).to_have_text(SENTENCE)
    press("Tab", "Tab", "Tab", "Tab", "ArrowRight", "Enter")
    expect(page.locator("#word-title")).to_have_text("bank")
    press("Tab", "Tab", "Tab", "Tab", "Tab", "Enter")
    expect(page.locator("#panes .corrected")).to_have_text("bank")
    page.locator(".node").first.press("Enter")
    expect(page.locator(".centre")).to_be_focused()
    press("Escape")
    expect(word(page, "bank")).to_be_focused()
    with page.expect_download():
        press("Tab", "Enter")


def test_it_fits_a_phone_in_dark_mode(page):
    page.set_viewport_size({"width": 340, "height": 640})
    page.emulate_media(color_scheme="dark")
    page.get_by_label("Compare with").select_option("first-sense")
    tag(page, f"{'w' * 200} {SENTENCE}")
    word(page, "bank").click()
    expect(page.locator(".centre")).to_be_attached()
    for part in "html", "#detail":
        assert page.locator(part).evaluate("part => part.scrollWidth <= part.clientWidth")
    chosen = word(page, "bank").bounding_box()
    assert 0 <= chosen["y"] < page.locator("#detail").bounding_box()["y"] - chosen["height"]
    expect(page.locator("body")).to_have_css("background-color", "rgb(17, 21, 28)")


def test_it_asks_for_the_token_and_shows_a_refusal(visit, start):
    page = visit(server=start(token="correct-horse-battery-staple", max_body=500))
    for token, outcome in ("wrong", "not the token"), ("correct-horse-battery-staple", "a sense"):
        page.get_by_label("token").fill(token)
        page.keyboard.press("Enter")
        expect(page.get_by_text(outcome)).to_be_visible()
    tag(page, "dog " * 200)
    expect(page.get_by_role("alert")).to_contain_text("500 bytes")


def test_every_example_in_the_reference_works(visit, client):
    sections = visit("/docs").locator("section").filter(has_text="/api/")
    expect(sections).to_have_count(len(client.get("/openapi.json").json()["paths"]))
    for section in sections.all():
        section.get_by_role("button", name="Send").click()
        expect(section.locator("pre")).to_contain_text("200 {")
