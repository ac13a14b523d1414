"""The solver's page and a proof's report, in headless Chromium."""

import shutil
from urllib.parse import quote

import pytest
from conftest import absent
from playwright.sync_api import expect, sync_playwright
from proofs import start

from boggle import Solver
from boggle.web import create_app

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
    for key in ("Tab", "Tab", "ArrowRight"):
        page.keyboard.press(key)
    expect(page.locator("#cells .lit")).to_have_count(7)
    page.select_option("#size", "6x6")
    expect(page.locator("#cells button")).to_have_count(36)
    before = page.url
    page.click("#shake")
    expect(page).not_to_have_url(before)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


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
    expect(page.locator("svg")).to_have_count(2)
