"""Start each browser from the programs on PATH. Selenium downloads nothing and reports nothing."""

import os
import shutil
import subprocess
import warnings
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.common.proxy import Proxy

os.environ |= {"SE_OFFLINE": "true", "SE_AVOID_STATS": "true"}


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    if found is None:
        pytest.fail(f"{names[0]} is not on PATH: see docs/reference/building.md", pytrace=False)
    return found


def with_proxy(options, address):
    settings = {"httpProxy": address, "sslProxy": address, "noProxy": ["127.0.0.1"]}
    options.proxy = Proxy({"proxyType": "MANUAL", **settings})
    return options


def firefox(proxy):
    options = with_proxy(webdriver.FirefoxOptions(), proxy)
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


@contextmanager
def webkit(proxy):
    options = with_proxy(webdriver.WebKitGTKOptions(), proxy)
    installed = Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")
    options.binary_location = program("MiniBrowser", *sorted(map(str, installed), reverse=True))
    options.add_argument("--automation")
    with virtual_screen() as display:
        settings = os.environ | {"DISPLAY": display, "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        service = webdriver.WebKitGTKService(program("WebKitWebDriver"), env=settings)
        # Selenium's own class for this browser calls one of its deprecated functions.
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            driver = webdriver.WebKitGTK(options, service)
        with driver:
            yield driver


@contextmanager
def virtual_screen():
    """WebKitGTK has no headless mode. Xvfb prints a free display's number once it is ready."""
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1280x1100x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()
