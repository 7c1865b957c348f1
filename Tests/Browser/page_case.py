"""What the tests of the preview page share."""

import json
import socketserver
import threading
import unittest

from chromium import Chromium
from programs import Programs, wait_for

# Where each layer of the card and the landscape is drawn, from the browser's own layout.
LAYERS = """[...document.querySelectorAll(".layer")].map((layer) => {
  const [art, frame] = [layer.firstChild, layer.parentNode].map((e) => e.getBoundingClientRect());
  return {
    scene: layer.parentNode.id, depth: Number(layer.dataset.depth), scale: art.width / frame.width,
    x: (art.left + art.right - frame.left - frame.right) / 2,
    y: (art.top + art.bottom - frame.top - frame.bottom) / 2,
    margin: Math.min(frame.left - art.left, art.right - frame.right,
      frame.top - art.top, art.bottom - frame.bottom),
  };
})"""


class PageCase(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.browser = Chromium()
        cls.addClassCleanup(cls.browser.close)

    def setUp(self):
        self.programs = Programs()
        self.addCleanup(self.programs.close)
        self.browser.resize(1280, 800)
        self.prefer_reduced_motion("no-preference")

    def tearDown(self):
        exceptions = self.browser.reported("Runtime.exceptionThrown")
        self.browser.open("about:blank")
        self.assertEqual(exceptions, [])

    def open_preview(self, *arguments):
        _, self.url = self.programs.preview(*arguments)
        self.browser.open(self.url)

    def open_exact_preview(self, *arguments):
        """Every change is sent, and a steady turn is not taken for a vehicle's."""
        self.open_preview("--step", "0", "--comfort", "off", *arguments)

    def serve(self, handler):
        """Stand in for the daemon."""
        server = socketserver.ThreadingUnixStreamServer(str(self.programs.socket), handler)
        server.daemon_threads = True
        server.handle_error = lambda *_: None
        threading.Thread(target=server.serve_forever).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)

    def prefer_reduced_motion(self, value):
        features = [{"name": "prefers-reduced-motion", "value": value}]
        self.browser.call("Emulation.setEmulatedMedia", features=features)

    def received(self, kind):
        """The daemon's messages of one type, as the browser's network layer saw them."""
        frames = self.browser.reported("Network.webSocketFrameReceived")
        messages = [json.loads(frame["response"]["payloadData"]) for frame in frames]
        return [message for message in messages if message["type"] == kind]

    def sent(self):
        frames = self.browser.reported("Network.webSocketFrameSent")
        return [frame["response"]["payloadData"] for frame in frames]

    def text(self, element):
        return self.browser.evaluate(f"document.getElementById('{element}').textContent")

    def layers(self):
        return self.browser.evaluate(LAYERS)

    def card(self):
        return next(layer for layer in self.layers() if layer["scene"] == "card")

    def wait_for_text(self, element, part):
        wait_for(f"'{part}' in #{element}", lambda: part in self.text(element))

    def wait_for_offset(self, x, y):
        """Wait until the daemon has sent this offset last, and the card has got there."""

        def has_arrived():
            frames, card = self.received("offset"), self.card()
            is_sent = frames and (frames[-1]["x"], frames[-1]["y"]) == (x, y)
            return is_sent and abs(card["x"] - x) + abs(card["y"] - y) < 0.002

        wait_for(f"the offset ({x}, {y})", has_arrived)

    def click(self, selector, across=0.5):
        box = self.browser.evaluate(
            f"document.querySelector({selector!r}).getBoundingClientRect().toJSON()"
        )
        place = {"x": box["x"] + across * box["width"], "y": box["y"] + box["height"] / 2}
        for kind in ("mousePressed", "mouseReleased"):
            self.browser.call(
                "Input.dispatchMouseEvent", type=kind, button="left", clickCount=1, **place
            )
