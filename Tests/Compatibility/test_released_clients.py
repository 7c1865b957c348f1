"""The clients of the released docs/clients.md work with today's daemon and library."""

import documented_clients
import release

PAGE = release.text("docs/clients.md")


class ScriptTests(documented_clients.ScriptCase):
    page = PAGE


class SwiftTests(documented_clients.SwiftCase):
    page = PAGE
