"""Firefox and WebKit, driven by Selenium, on the unpacked offline site.

`make browsers` runs these. A test takes the fixture `reader`, and so runs in each browser,
from disk and from a server. `make test` checks the same things in Chromium.
"""

import io
import socket
import zipfile

import pytest

from scripts.course.downloads import offline_zip
from scripts.tools.static_server import serve
from tests.browsers import drivers
from tests.browsers.reader import Reader


@pytest.fixture(scope="session")
def unpacked(site, tmp_path_factory):
    """The site as a student has it: packed as the offline zip is, then unpacked."""
    folder = tmp_path_factory.mktemp("unpacked site")
    zipfile.ZipFile(io.BytesIO(offline_zip(site))).extractall(folder)
    [root] = folder.iterdir()
    return root


@pytest.fixture(scope="session", params=["firefox", "webkit"])
def driver(request, unpacked):
    """A browser that reaches only loopback: its proxy is a port of ours that accepts nothing."""
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        with getattr(drivers, request.param)(f"127.0.0.1:{closed.getsockname()[1]}") as driver:
            driver.set_window_size(1200, 1000)
            yield driver


@pytest.fixture(scope="session")
def addresses(unpacked):
    with serve(unpacked) as served:
        yield {"disk": f"{unpacked.as_uri()}/", "server": served}


@pytest.fixture(params=["disk", "server"])
def reader(request, driver, addresses):
    yield Reader(driver, addresses[request.param])
    driver.get("about:blank")
