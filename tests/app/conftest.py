import os
import threading
from concurrent.futures import Future
from types import SimpleNamespace

import pytest

from tests.app.hosts import static_host
from tutor.app.hosting import pyodide
from tutor.app.hosting.server import LocalServer, listen
from tutor.model.errors import InputError

# So that Practise sets the same problems in every run. Each tab, and each load of it, has its own.
SEEDED = """(() => {
    if (location.protocol !== "http:") return;
    let seed = %d * 1000 + (sessionStorage.loads = Number(sessionStorage.loads ?? 0) + 1);
    Math.random = () => (seed = (seed * 48271) %% 2147483647) / 2147483647;
})()"""


@pytest.fixture(scope="session")
def served():
    """The local server, on a free port."""
    address = Future()
    with listen(0) as listener:
        server = LocalServer(listener, address.set_result)
        thread = threading.Thread(target=server.run_until_stopped, daemon=True)
        thread.start()
        yield SimpleNamespace(
            address=address.result(60), port=listener.getsockname()[1], processes=server.processes
        )
        server.should_exit = True
        thread.join()


@pytest.fixture(scope="session")
def runtime():
    """The real Pyodide. CI sets the variable, so that nothing there is skipped for want of it."""
    try:
        return pyodide.from_npm()
    except InputError as error:
        if os.environ.get("SUIT_TUTOR_NEEDS_PYODIDE"):
            raise
        pytest.skip(str(error))


@pytest.fixture
def host(tmp_path):
    with static_host(tmp_path) as hosted:
        yield hosted


@pytest.fixture
def phone(browser):
    """Opens an address at 360 px. An error, or a call to another host, then fails the test."""
    context, faults, homes = browser.new_context(viewport={"width": 360, "height": 740}), [], []
    context.set_default_timeout(120_000)
    context.on("request", lambda sent: sent.url.startswith((*homes,)) or faults.append(sent.url))

    def open_page(address):
        homes.append(address.partition("#")[0])
        page = context.new_page()
        page.add_init_script(SEEDED % len(homes))
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(error))
        page.goto(address)
        return page

    yield open_page
    context.close()
    assert not faults


@pytest.fixture
def at(served, phone):
    def opened(place):
        page = phone(f"{served.address}#/v1/{place}")
        page.set_viewport_size({"width": 360, "height": 640})
        page.locator(".bar [aria-current]").wait_for()  # the screen has taken up the link
        return page

    return opened
