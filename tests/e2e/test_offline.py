"""Working offline, and upgrading."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from armor_roll.site import sources
from armor_roll.site.build import build
from tests.support import sheets
from tests.support.driving import (
    ODDS,
    PLATE,
    RESULT,
    choose_files,
    field,
    harm,
    name_under_review,
    tap,
    wait_until_ready,
)


def installed(visit):
    page = visit()
    page.wait_for_function("() => navigator.serviceWorker.controller", timeout=60_000)
    return page


def forget_the_http_cache(page):
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")


def test_everything_works_offline_after_one_visit(visit, host):
    first = installed(visit)
    forget_the_http_cache(first)
    host.interfere = lambda path: 503
    first.context.set_offline(True)
    page = visit(f"?from=chat{PLATE}&dice=1235", context=first.context)
    assert harm(page) == 7
    tap(page, "Share", "qr")
    expect(page.locator(".qr")).to_be_visible()
    tap(page, "close", "Table")
    choose_files(page, sheets.knight())
    expect(name_under_review(page)).to_have_value("Brenna Holt")


@pytest.fixture(scope="module")
def next_build(tmp_path_factory):
    """The site after a change to its page, its code, its importers and its links."""
    folder = tmp_path_factory.mktemp("next")
    checkout = folder / "checkout"
    skip = shutil.ignore_patterns(".*", "node_modules", "tests", "docs", "_site")
    shutil.copytree(sources.web_root(), checkout, ignore=skip)
    for path, old, new in (
        ("index.html", "Exact odds", "Newer odds"),
        ("py/armor_roll/page/views/kit/strip.py", " to hurt", " to wound"),
        ("py/armor_roll/imports/__init__.py", "Unnamed", "Nameless"),
        ("py/armor_roll/links.py", "VERSION = 3", "VERSION = 4"),
    ):
        text = (checkout / path).read_text("utf-8")
        assert old in text
        (checkout / path).write_text(text.replace(old, new), "utf-8")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sources, "PACKAGE", checkout / "py/armor_roll")
        build(folder / "site")
    return folder / "site"


def test_an_upgrade_mixes_no_builds_loses_no_input_and_keeps_the_runtime(visit, host, next_build):
    first = installed(visit)
    host.folder, host.requests = next_build, []
    page = visit(context=first.context)
    field(page, "dmg").fill("4d burn")
    expect(page.locator("#notices")).to_contain_text("A new version", timeout=60_000)
    expect(page.locator("#odds")).to_contain_text("Exact odds")
    expect(page.locator(ODDS)).to_contain_text("to hurt")

    forget_the_http_cache(first)
    tap(first, "Table")
    choose_files(first, sheets.character(profile={}), name=" .gcs")
    expect(name_under_review(first)).to_have_value("Unnamed")

    with page.expect_event("load"):
        tap(page, "reload")
    wait_until_ready(page)
    expect(page.locator("#odds")).to_contain_text("Newer odds")
    expect(page.locator(ODDS)).to_contain_text("to wound")
    expect(field(page, "dmg")).to_have_value("4d burn")
    assert not [path for path in host.requests if re.search("pyodide|pyscript|stdlib", path)]


@pytest.mark.parametrize("workers", ["allow", "block"])
def test_a_link_that_is_newer_than_the_cached_page_fetches_the_new_build_and_opens(visit, host, next_build, workers):
    first = installed(visit) if workers == "allow" else visit(service_workers="block")
    host.folder = next_build
    page = visit("#v=4&dmg=2d+1%20cut&a1.dr=6&dice=1235&rules=angle", context=first.context, wait=False)
    expect(page.locator(RESULT)).to_have_attribute("data-harm", "7", timeout=60_000)


def test_a_link_that_is_newer_than_the_host_says_so_and_does_not_loop(visit, host):
    page = visit("#v=4&dmg=2d%20cut&rules=angle", context=installed(visit).context)
    page.evaluate("window.isTheSamePage = true")
    expect(page.get_by_role("alert")).to_contain_text("newer Armor Roll")
    page.wait_for_timeout(1000)
    assert page.evaluate("isTheSamePage")
