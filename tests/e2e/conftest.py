import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support import reach
from tests.support.browsers import launch_chromium
from tests.support.driving import wait_until_ready
from tests.support.host import Host

expect.set_options(timeout=15_000)


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: item.path.name == "test_reach.py")


@pytest.fixture(scope="package")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="package")
def browser(playwright):
    with launch_chromium(playwright) as browser:
        yield browser


@pytest.fixture
def host(site):
    with Host(site) as host:
        yield host


class Visitor:
    """Opens the page at phone size. Unless a test expects trouble, any console error or foreign request fails it."""

    def __init__(self, browser, host):
        self.browser, self.host = browser, host
        self.contexts, self.troubles = [], []
        self.expects_trouble, self.counts_reach = False, True

    def context(self, **options):
        usual = {
            "viewport": {"width": 360, "height": 740},
            "has_touch": True,
            "reduced_motion": "reduce",
            "permissions": ["clipboard-read", "clipboard-write"],
        }
        context = self.browser.new_context(**usual | options)
        context.set_default_timeout(15_000)
        context.on("console", lambda message: message.type == "error" and self.troubles.append(message.text))
        context.on("weberror", lambda error: self.troubles.append(str(error.error)))
        context.on("request", self.check_origin)
        context.add_init_script(reach.SPY)
        context.on("console", lambda message: self.counts_reach and reach.heard(message.text))
        self.contexts.append(context)
        return context

    def check_origin(self, request):
        if not request.url.removeprefix("blob:").startswith(f"http://127.0.0.1:{self.host.server_port}/"):
            self.troubles.append(f"asked for {request.url}")

    def __call__(self, address="", *, context=None, script=None, wait=True, **options):
        page = (context or self.context(**options)).new_page()
        if script:
            page.add_init_script(script)
        page.goto(address if address.startswith("http") else self.host.url + address, wait_until="commit")
        if wait:
            wait_until_ready(page)
        return page


@pytest.fixture
def visit(browser, host):
    visitor = Visitor(browser, host)
    yield visitor
    for context in visitor.contexts:
        context.close()
    assert visitor.expects_trouble or not visitor.troubles, visitor.troubles[0]
