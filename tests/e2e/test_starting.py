"""Loading, failing to load, working offline, and upgrading."""

import re
import shutil
import threading

import pytest
from playwright.sync_api import expect

from armor_roll.site import sources
from armor_roll.site.build import build
from tests.support import sheets
from tests.support.driving import ODDS, PLATE, RESULT, address, choose_file, field, roll, tap, wait_until_ready

BLOCK_SITE_DATA = """for (const name of ["localStorage", "sessionStorage", "indexedDB", "caches"]) {
  Object.defineProperty(window, name, { configurable: true, get() { throw new DOMException("no", "SecurityError") } });
}
navigator.serviceWorker.register = () => Promise.reject(new DOMException("no", "SecurityError"));"""


@pytest.fixture
def interpreter(host):
    """Holds the interpreter's download back until it is set."""
    arrived = threading.Event()
    host.interfere = lambda path: None if not path.endswith(".wasm") or arrived.wait(60) else 504
    yield arrived
    arrived.set()


def wait_for_worker(page):
    page.wait_for_function("() => navigator.serviceWorker.controller", timeout=60_000)


def test_typing_and_roll_before_python_are_honored(visit, interpreter):
    page = visit(wait=False)
    field(page, "dmg").fill("12 cr")
    field(page, "a1.kind").last.check()
    page.get_by_role("button", name="Raise Defense", exact=True).click()
    page.get_by_role("button", name="Lower Defense", exact=True).click()
    field(page, "defense").fill("")
    page.click("[data-testid=roll]")
    page.wait_for_function("() => document.getElementById('loading').value > 0.05")
    assert page.get_attribute("html", "data-state") == "loading"
    assert page.evaluate("document.getElementById('loading').value") < 0.5
    interpreter.set()
    expect(page.locator(RESULT)).to_be_visible(timeout=60_000)
    assert "dmg=12%20cr&defense=7&a1.dr=4&a1.kind=fixed&dice=" in address(page)


def test_a_shared_roll_never_passes_for_the_example(visit, interpreter):
    page = visit("#rules=aon&dmg=2D6&a1.ar=3&dice=6644", wait=False)
    expect(page.get_by_text("Opening a shared roll…")).to_be_visible()
    expect(field(page, "upp")).to_have_value("")
    field(page, "upp").fill("999")
    interpreter.set()
    wait_until_ready(page)
    tap(page, "keep")
    expect(page.locator(RESULT)).to_have_attribute("data-harm", "11")
    assert "dmg=2D6&upp=999&a1.ar=3" in address(page)


def test_what_few_use_is_off_the_path_to_the_first_odds(visit, host):
    visit(service_workers="block")
    assert not [path for path in host.requests if re.search("importers|qrcode|preview", path)]


def test_python_never_runs_on_switched_stacks(visit):
    count = """window.switched = 0;
    const promising = WebAssembly.promising;
    WebAssembly.promising = (work) => (switched++, promising(work));"""
    assert visit(script=count).evaluate("switched") == 0


def test_it_starts_with_site_data_blocked(visit):
    page = visit(PLATE, script=BLOCK_SITE_DATA)
    expect(page.locator("#notices")).to_contain_text("blocks storage")
    roll(page)
    tap(page, "table")
    expect(page.locator(".entries li")).to_have_count(1)


def assert_fails(page, why):
    expect(page.locator("html")).to_have_attribute("data-state", "failed")
    expect(page.get_by_role("alert")).to_contain_text(why)
    expect(page.get_by_role("button", name="Try again")).to_be_visible()


def test_without_webassembly(visit):
    visit.expects_trouble = True
    assert_fails(visit(script="delete window.WebAssembly", wait=False), "no WebAssembly")


def test_over_plain_http(visit, host):
    visit.expects_trouble = True
    assert_fails(visit(host.url.replace("127.0.0.1", "plain.test"), wait=False), "https://")


@pytest.mark.parametrize("lost", [r"\.wasm", "stdlib-", "app-", "core-", r"asm\.js", "interpreter-"])
def test_a_failed_download_can_be_retried_without_losing_input(visit, host, lost):
    visit.expects_trouble = True
    host.interfere = lambda path: 503 if re.search(lost, path) else None
    page = visit(wait=False)
    assert_fails(page, "A download failed")
    field(page, "dmg").fill("7 cr")
    host.interfere = lambda path: None
    with page.expect_navigation(wait_until="load"), page.expect_event("load"):
        page.click("#retry")
    wait_until_ready(page)
    expect(page.locator(ODDS)).to_have_attribute("data-mean", re.compile("."))
    assert address(page).endswith("dmg=7%20cr&a1.dr=4")


def test_everything_works_offline_after_one_visit(visit, host):
    first = visit()
    wait_for_worker(first)
    first.context.new_cdp_session(first).send("Network.clearBrowserCache")
    host.interfere = lambda path: 503
    first.context.set_offline(True)
    page = visit(f"?from=chat{PLATE}&dice=1235", context=first.context)
    expect(page.locator(RESULT)).to_have_attribute("data-harm", "7")
    tap(page, "share")
    tap(page, "qr")
    expect(page.locator(".qr")).to_be_visible()
    tap(page, "close")
    tap(page, "table")
    choose_file(page, sheets.knight())
    expect(page.locator("#sheet [name=hp]")).to_have_value("14")


@pytest.fixture
def next_build(tmp_path, monkeypatch):
    """The site after a change to its page, its code and its importers."""
    checkout = tmp_path / "checkout"
    skip = shutil.ignore_patterns(".*", "node_modules", "tests", "docs", "_site")
    shutil.copytree(sources.web_root(), checkout, ignore=skip)
    for path, old, new in (
        ("index.html", "Exact odds", "Newer odds"),
        ("py/armor_roll/page/odds_view.py", " to hurt", " to wound"),
        ("py/armor_roll/imports/__init__.py", "Unnamed", "Nameless"),
    ):
        (checkout / path).write_text((checkout / path).read_text("utf-8").replace(old, new), "utf-8")
    monkeypatch.setattr(sources, "PACKAGE", checkout / "py/armor_roll")
    build(tmp_path / "site")
    return tmp_path / "site"


def test_an_upgrade_mixes_no_builds_loses_no_input_and_keeps_the_runtime(visit, host, next_build):
    first = visit()
    wait_for_worker(first)
    host.folder, host.requests = next_build, []
    page = visit(context=first.context)
    field(page, "dmg").fill("4d burn")
    expect(page.locator("#notices")).to_contain_text("A new version", timeout=60_000)
    expect(page.locator("#odds")).to_contain_text("Exact odds")
    expect(page.locator(ODDS)).to_contain_text("to hurt")

    first.context.new_cdp_session(first).send("Network.clearBrowserCache")
    tap(first, "table")
    choose_file(first, sheets.character(profile={}), name=" .gcs")
    expect(first.locator("#sheet [name=combatant]")).to_have_value("Unnamed")

    with page.expect_event("load"):
        tap(page, "reload")
    wait_until_ready(page)
    expect(page.locator("#odds")).to_contain_text("Newer odds")
    expect(page.locator(ODDS)).to_contain_text("to wound")
    expect(field(page, "dmg")).to_have_value("4d burn")
    assert not [path for path in host.requests if re.search("pyodide|pyscript|stdlib", path)]


def test_the_policy_allows_no_other_origin(visit, host):
    visit.expects_trouble = True
    page = visit()
    blocked = """(url) => new Promise((done) => {
      addEventListener("securitypolicyviolation", (event) => done(event.effectiveDirective));
      fetch(url).catch(() => {});
    })"""
    assert page.evaluate(blocked, host.url.replace("127.0.0.1", "plain.test")) == "connect-src"


def test_the_dom_and_the_heap_stop_growing(visit):
    page = visit(f"{PLATE}&skill=14", service_workers="block")
    devtools = page.context.new_cdp_session(page)
    play = """async (times) => {
      const dr = document.querySelector("#angle [name='a1.dr']");
      for (let n = 0; n < times; n++) {
        dr.value = n % 9;
        dr.dispatchEvent(new Event("input", { bubbles: true }));
        document.querySelector("[data-testid=roll]").click();
        await new Promise((done) => setTimeout(done, n % 20 ? 0 : 60));
      }
      await new Promise((done) => setTimeout(done, 1500));
    }"""

    def sizes(times):
        page.evaluate(play, times)
        for _ in range(2):
            devtools.send("HeapProfiler.collectGarbage")
        heap = devtools.send("Runtime.getHeapUsage")
        counters = devtools.send("Memory.getDOMCounters")
        python = page.evaluate("async () => (await armorRollMemory).buffer.byteLength")
        return counters["nodes"], counters["jsEventListeners"], heap["usedSize"], python

    page.add_init_script(
        """const instantiate = WebAssembly.instantiateStreaming;
        WebAssembly.instantiateStreaming = (response, imports) => {
          window.armorRollMemory = imports.env.memory;
          return instantiate(response, imports);
        }"""
    )
    page.reload()
    wait_until_ready(page)
    (nodes, listeners, heap, python), (later_nodes, later_listeners, later_heap, later_python) = sizes(1000), sizes(500)
    assert later_nodes < nodes + 1500
    assert later_listeners == listeners
    assert later_heap < heap + 500_000
    assert later_python == python
