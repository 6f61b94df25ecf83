import json
import signal
import subprocess
import sys
import time
from contextlib import closing
from http.client import HTTPConnection

import pytest

from tutor.app.hosting.server import LARGEST_REQUEST, listen
from tutor.cli import run

JSON = {"Content-Type": "application/json"}


def asking(north, south):
    return json.dumps({"request": "ask", "fields": {"north": north, "south": south}}, indent=1)


def fetch(served, path="/service", body=None, **headers):
    with closing(HTTPConnection("127.0.0.1", served.port, timeout=60)) as connection:
        connection.request("GET" if body is None else "POST", path, body, JSON | headers)
        response = connection.getresponse()
        return response.status, response.read().decode(), response.headers


def test_the_page_comes_with_its_example_and_a_strict_policy(served):
    status, page, headers = fetch(served, "/")
    assert status == 200
    assert "safety play" in page
    assert "unsafe" not in headers["Content-Security-Policy"] + page


def test_events_come_one_to_a_line(served):
    _, lines, _ = fetch(served, body=asking("AQ", "32"), Origin=served.address.rstrip("/"))
    kinds = [json.loads(line)["event"] for line in lines.splitlines()]
    assert (kinds[0], kinds[1], kinds[-1]) == ("read", "progress", "answer")


@pytest.mark.parametrize(
    "headers",
    [{"Host": "club.example"}, {"Origin": "https://club.example"}, {"Origin": "null"}],
    ids=str,
)
def test_a_foreign_host_or_origin_is_refused(served, headers):
    assert fetch(served, "/", **headers)[0] == 403
    assert fetch(served, body=asking("AQ", "32"), **headers)[0] == 403


def test_a_request_must_be_json_of_a_sane_size(served):
    assert fetch(served, body="{}", **{"Content-Type": "text/plain"})[0] == 415
    assert fetch(served, body=" " * (LARGEST_REQUEST + 1))[0] == 413


def test_only_the_apps_own_files_are_served(served):
    assert fetch(served, "/pyproject.toml")[0] == 404


def test_a_search_ends_when_its_page_goes_and_holds_up_no_other(served):
    with closing(HTTPConnection("127.0.0.1", served.port, timeout=60)) as connection:
        connection.request("POST", "/service", asking("KJ975", "3"), JSON)
        with connection.getresponse() as response:
            response.readline()
            assert '"event": "answer"' in fetch(served, body=asking("AQ", "32"))[1]
            assert served.processes.busy == 1
    for _ in range(200):
        time.sleep(0.05 * served.processes.busy)
    assert served.processes.busy == 0


def test_it_listens_on_loopback_and_says_when_the_port_is_taken(capsys):
    with listen(0) as taken:
        interface, port = taken.getsockname()
        assert interface == "127.0.0.1"
        assert run(["app", "--port", str(port), "--no-browser"]) == 2
    (said,) = capsys.readouterr().err.splitlines()
    assert f"port {port}: it is in use" in said and "--port" in said


@pytest.mark.skipif(sys.platform == "win32", reason="there is no SIGINT to send")
def test_the_command_prints_its_address_and_leaves_quietly_on_ctrl_c():
    command = [sys.executable, "-m", "tutor", "app", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as app:
        greeting = app.stdout.readline()
        app.send_signal(signal.SIGINT)
        assert app.communicate(timeout=60) == (b"", b"")
    assert b"http://127.0.0.1:" in greeting
    assert app.returncode == 0
