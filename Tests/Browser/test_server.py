"""`parallaxctl preview` as a program: who it lets in, what it says and what it leaves behind."""

import http.client
import http.server
import shutil
import signal
import socket
import threading
from pathlib import Path
from urllib.parse import urlsplit

from page_case import PageCase
from programs import wait_for

CONNECT = """new Promise((resolve) => {
  window.probe = new WebSocket("ws://127.0.0.1:%d/");
  probe.onmessage = () => resolve("accepted");
  probe.onclose = () => resolve("refused");
})"""


def listeners(port):
    """The local addresses that listen on a TCP port, in the kernel's notation."""
    tables = [Path("/proc/net", name) for name in ("tcp", "tcp6")]
    rows = [row.split() for t in tables if t.exists() for row in t.read_text().splitlines()[1:]]
    return [row[1].split(":")[0] for row in rows if row[3] == "0A" and row[1][-4:] == f"{port:04X}"]


class BlankPage(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()

    def log_message(self, *_):
        pass


class ServerTests(PageCase):
    def start(self, *arguments):
        process, self.url = self.programs.preview(*arguments)
        return process, urlsplit(self.url).port

    def failure(self, *arguments):
        process = self.programs.start("parallaxctl", "preview", *arguments)
        _, errors = process.communicate(timeout=60)
        self.assertEqual(list(self.programs.temporary.iterdir()), [])
        return process.returncode, errors

    def test_a_page_from_another_origin_is_refused(self):
        self.programs.steady_daemon()
        _, port = self.start()
        other = http.server.ThreadingHTTPServer(("127.0.0.1", 0), BlankPage)
        threading.Thread(target=other.serve_forever).start()
        self.addCleanup(other.server_close)
        self.addCleanup(other.shutdown)
        self.browser.open(f"http://127.0.0.1:{other.server_port}/")
        self.assertEqual(self.browser.evaluate(CONNECT % port), "refused")
        self.assertIn("403", str(self.browser.reported("Network.webSocketFrameError")))
        self.browser.open(self.url)
        self.assertEqual(self.browser.evaluate(CONNECT % port), "accepted")

    def test_the_page_works_when_opened_as_localhost(self):
        self.programs.steady_daemon()
        _, port = self.start()
        self.browser.call("Page.navigate", url=f"http://localhost:{port}/")
        wait_for("an offset", lambda: self.received("offset"))

    def test_another_name_for_the_same_address_is_refused(self):
        self.programs.steady_daemon()
        _, port = self.start()
        for host, status in [(f"127.0.0.1:{port}", 101), (f"elsewhere.invalid:{port}", 403)]:
            connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
            self.addCleanup(connection.close)
            headers = {"Host": host, "Origin": f"http://{host}", "Connection": "Upgrade"}
            headers |= {"Upgrade": "websocket", "Sec-WebSocket-Version": "13"}
            connection.request("GET", "/", headers=headers | {"Sec-WebSocket-Key": "A" * 22 + "=="})
            self.assertEqual(connection.getresponse().status, status)

    def test_the_page_cannot_use_the_rights_of_whoever_runs_the_preview(self):
        self.programs.steady_daemon()
        self.open_exact_preview()
        self.browser.evaluate(CONNECT % urlsplit(self.url).port)
        self.browser.evaluate(
            """for (const line of ["samples", "prefer reduce-motion=on", "set strength=7"])
              probe.send(line)"""
        )
        wait_for(
            "the last request's answer",
            lambda: any(m["settings"]["strength"] == 7 for m in self.received("settings")),
        )
        self.assertEqual(len(self.received("error")), 2)
        wait_for("some ticks", lambda: any(m["x"] == 21 for m in self.received("offset")))
        self.assertEqual(self.received("sample"), [])

    def test_it_listens_on_loopback_only_and_leaves_nothing_behind(self):
        for number in (signal.SIGINT, signal.SIGTERM):
            with self.subTest(number):
                process, port = self.start("--simulate")
                self.assertEqual(listeners(port), ["0100007F"])
                self.browser.open(self.url)
                self.wait_for_text("state", "Live: simulated tablet")
                process.send_signal(number)
                self.assertEqual(process.wait(timeout=60), 0)
                self.assertEqual(listeners(port), [])
                self.assertEqual(list(self.programs.temporary.iterdir()), [])
                self.wait_for_text("state", "not answering")

    def test_a_copy_of_the_program_carries_the_page(self):
        self.programs.steady_daemon()
        shutil.copy(self.programs.binaries / "parallaxctl", self.programs.folder)
        self.programs.binaries = self.programs.folder
        self.open_exact_preview()
        self.wait_for_offset(3, 1)

    def test_without_websocketd_it_gives_the_install_command(self):
        self.programs.environment["PATH"] = str(self.programs.folder)
        status, errors = self.failure("--simulate")
        self.assertEqual(status, 1)
        self.assertIn("sudo apt install websocketd", errors)

    def test_without_a_daemon_it_suggests_simulate(self):
        status, errors = self.failure()
        self.assertEqual(status, 1)
        self.assertIn("--simulate", errors)

    def test_a_port_that_is_taken(self):
        with socket.create_server(("127.0.0.1", 0)) as taken:
            port = str(taken.getsockname()[1])
            status, errors = self.failure("--simulate", "--port", port)
        self.assertEqual(status, 1)
        self.assertIn(port, errors)

    def test_wrong_usage(self):
        for arguments, words in [
            (["--port", "65536"], "--port"),
            (["--range", "5:-5"], "range"),
            (["--simulate", "tilt sideways"], "sideways"),
            (["--simulate", "--socket", "x"], "--socket"),
        ]:
            with self.subTest(arguments):
                status, errors = self.failure(*arguments)
                self.assertEqual(status, 2)
                self.assertIn(words, errors)
