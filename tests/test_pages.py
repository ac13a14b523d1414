"""The solver's page and a proof's report, in headless Chromium."""

import shutil
from urllib.parse import quote

import pytest
from conftest import absent
from playwright.sync_api import expect, sync_playwright
from proofs import start

from boggle import Board, Dice, Solver
from boggle.web import create_app
from boggle.words import catalogue

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
BOARD = "elmuzbtsetvockna"


@pytest.fixture(scope="module")
def server():
    process = start("serve", "--port", 0)
    yield process, process.stderr.readline().split()[-1]
    process.kill()
    process.communicate()


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        absent("Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def page(browser):
    """It fails the test on a script's error, or on a request for anything from elsewhere."""
    page, faults = browser.new_page(), []
    page.on("pageerror", lambda error: faults.append(error))
    local = ("http://127.0.0.1:", "file:", "data:")
    page.on("request", lambda sent: sent.url.startswith(local) or faults.append(sent.url))
    yield page
    page.close()
    assert faults == []


def totals(solution):
    return f"{solution.total_words} words, {solution.total_score} points"


def test_typing_pointing_and_the_address(page, server):
    page.goto(server[1])
    expect(page.locator("#list")).to_have_value("scowl")
    page.fill("#board", "ELMU ZBTS ETVO CKNA")
    page.press("#board", "Enter")
    expect(page.locator("#totals")).to_have_text(totals(Solver().solve(BOARD)))
    page.reload()
    stumble = page.get_by_role("button", name="stumble", exact=True)
    expect(stumble).to_have_class("common")
    stumble.hover()
    expect(page.locator("#cells .lit")).to_have_count(7)
    page.locator("#cells button").nth(2).hover()
    expect(page.locator("#totals")).to_contain_text(totals(Solver().solve(BOARD, through=(0, 2))))
    page.hover("h1")
    page.select_option("#game", "big")
    expect(page.locator("#totals")).to_have_text(totals(Solver(game="big").solve(BOARD)))
    page.go_back()
    page.check("#common")
    expect(page.locator("#totals")).to_have_text(totals(Solver().solve(BOARD, common=True)))


def test_keyboard_and_shaking_on_a_phone(page, server):
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(f"{server[1]}?board={BOARD}")
    page.locator("#cells button").first.focus()
    for key in ("ArrowDown", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#totals")).to_contain_text(totals(Solver().solve(BOARD, through=(1, 1))))
    for key in ("Tab", "Tab", "Tab", "ArrowRight"):
        page.keyboard.press(key)
    expect(page.locator("#cells .lit")).to_have_count(7)
    page.fill("#board", "")
    page.select_option("#size", "6x6")
    expect(page.locator("#cells button")).to_have_count(36)
    before = page.url
    page.click("#shake")
    expect(page).not_to_have_url(before)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_pointing_at_the_board_does_not_drop_an_answer_on_its_way(page, server):
    held = []
    page.goto(f"{server[1]}?board={BOARD}")
    expect(page.locator("#cells button")).to_have_count(16)
    page.route(lambda url: "list=de" in url and "cell" not in url, lambda route: held.append(route))
    page.select_option("#list", "de")
    expect(page.locator("#waiting")).to_be_visible()
    page.locator("#cells button").nth(5).hover()
    page.hover("h1")
    held.pop().continue_()
    expect(page.locator("#totals")).to_have_text(totals(Solver("de").solve(BOARD)), timeout=30_000)
    expect(page.locator("#waiting")).to_be_hidden()


def test_size_and_rules_follow_each_other_unless_both_are_set(page, server):
    page.goto(server[1])
    page.select_option("#size", "6x6")
    expect(page.locator("#game")).to_have_value("super")
    expect(page.locator("#rules")).to_contain_text("2 a letter")
    page.fill("#board", BOARD)
    page.press("#board", "Enter")
    expect(page.locator("#totals")).to_have_text(totals(Solver().solve(BOARD)))
    expect(page.locator("#size")).to_have_value("4x4")
    page.select_option("#size", "5x5")
    expect(page.locator("#error")).to_contain_text("25 cells, not 16")
    expect(page.locator("#board")).to_have_value(BOARD)

    page.goto(server[1])
    page.select_option("#game", "big")
    expect(page.locator("#cells button")).to_have_count(25)
    page.select_option("#size", "4x4")
    expect(page.locator("#cells button")).to_have_count(16)
    expect(page.locator("#game")).to_have_value("big")


def test_words_can_be_hidden_to_play(page, server):
    page.goto(f"{server[1]}?board={BOARD}")
    page.check("#hide")
    page.click("#shake")
    expect(page.locator("#board")).not_to_have_value(BOARD)
    page.locator("#cells button").first.click()
    expect(page.locator("#words button")).to_have_count(0)
    page.click("#reveal")
    expect(page.locator("#words button").first).to_be_visible()


def test_the_page_stays_put_and_keeps_its_board_without_a_server(page, server):
    page.goto(f"{server[1]}?board=perslatgsineters")
    page.locator("#words button").last.scroll_into_view_if_needed()
    scrolled = page.evaluate("scrollY")
    page.locator("#cells button").first.hover()
    expect(page.locator("#totals")).to_contain_text("through this cell")
    assert page.evaluate("scrollY") == scrolled > 0
    page.route("**/api/**", lambda route: route.abort())
    page.locator("#cells button").last.hover()
    expect(page.locator("#error")).to_contain_text("does not answer")
    expect(page.locator("#cells button").first).to_be_visible()


def test_keys_move_by_lines_and_pages(page, server):
    def top():
        return page.evaluate("document.activeElement.getBoundingClientRect().top + scrollY")

    page.goto(f"{server[1]}?board=perslatgsineters")
    page.locator("#words button").nth(40).focus()
    tops = [top()]
    for key in ("ArrowDown", "PageDown", "End"):
        page.keyboard.press(key)
        tops.append(top())
    assert tops[0] < tops[1] < tops[1] + 200 < tops[2] < tops[3]
    expect(page.locator("#words button").last).to_be_focused()
    page.locator("#cells button").first.press("Enter")
    expect(page.locator("#totals")).to_contain_text("through this cell")
    page.keyboard.press("Escape")
    expect(page.locator("#totals")).not_to_contain_text("through this cell")


@pytest.mark.parametrize(("width", "height"), [(640, 320), (390, 700), (320, 480)])
def test_the_board_leaves_room_for_words_on_a_small_screen(page, server, width, height):
    page.set_viewport_size({"width": width, "height": height})
    page.goto(f"{server[1]}?board=perslatgsineters")
    expect(page.locator(".hint")).to_be_visible()
    word = page.locator("#words button").nth(300)
    word.click()
    table, box = page.locator("#table").bounding_box(), word.bounding_box()
    assert table["y"] + table["height"] < height / 2 or table["x"] + table["width"] <= box["x"]
    assert page.evaluate("document.documentElement.scrollWidth") <= width


@pytest.mark.parametrize(
    ("query", "says"),
    [
        ("board=elmuzbtsetvockn", "15 cells make no usual size. Set rows apart"),
        ("board=Theas/abcd", "[th]"),
        ("board=bärx&list=de", "spell it 'ae'"),
        ("board=abcd&list=lost", "is not on this computer"),
    ],
)
def test_messages_speak_of_the_page(query, says, monkeypatch):
    monkeypatch.setitem(catalogue.DOWNLOADS, "lost", "0" * 64)
    monkeypatch.setattr(catalogue, "DOWNLOAD_FOLDER", "none://")
    message = create_app().test_client().get(f"/api/solve?{query}").json["error"]
    assert says in message
    assert "--" not in message


def test_the_page_plays_other_alphabets(page, list_of):
    process = start("serve", "--port", 0, "--dict", list_of("år\nårs\n"), "--alphabet", "swedish")
    address = next(line for line in process.stderr if "Serving" in line).split()[-1]
    page.goto(f"{address}?board=ÅR/SÖ")
    expect(page.locator("#words button")).to_have_text(["års"])
    process.kill()
    process.communicate()


def test_users_text_stays_text(page, server):
    page.goto(f"{server[1]}?board=abcd&list={quote('<b>bold</b>')}")
    expect(page.locator("#error")).to_have_text("unknown word list '<b>bold</b>'")


def test_the_server_listens_on_loopback_only(server):
    sockets = server[0].net_connections()
    assert {socket.laddr.ip for socket in sockets if socket.status == "LISTEN"} == {"127.0.0.1"}


def test_a_request_can_name_neither_a_file_nor_another_site(list_of):
    client = create_app().test_client()
    query = {"board": "teas", "list": list_of("tea\n")}
    assert "unknown word list" in client.get("/api/solve", query_string=query).json["error"]
    assert client.get("/api/solve?board=teas").status_code == 200
    assert client.get("/api/solve?board=teas", headers={"Host": "other.test"}).status_code == 400


def test_the_report_stands_alone(page, finished):
    page.goto((finished[0] / "report.html").as_uri())
    best = (finished[0] / "boards.txt").read_text().split(":")[0]
    expect(page.locator(".claim")).to_contain_text(f"no 3x3 board beats {best}")
    expect(page.locator(".grid").first.locator("td")).to_have_text(list(best.upper()))
    expect(page.locator("svg > title")).to_have_text(
        ["The climb's progress", "Time for each class"]
    )
    listed = len((finished[0] / "boards.txt").read_text().splitlines())
    expect(page.locator("body")).to_contain_text(f"the best 12 of {listed} boards")
    chance = Dice.named("new").odds(best) * len(Board.parse(best).images())
    digits, power = f"{1 / float(chance):.1e}".split("e")
    expect(page.locator(".odds").first).to_have_text(f"Odds: 1 in {digits} × 10{int(power)}")

    page.set_viewport_size({"width": 390, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert page.locator("svg .axis text").first.bounding_box()["height"] >= 12
