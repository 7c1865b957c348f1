extension ManualPage {
  static var library: ManualPage {
    var page = ManualPage(
      "libparallax", section: 3, summary: "Offsets from parallaxd for an app's own drawing")
    page.heading("SYNOPSIS")
    page.example(["#include <parallax.h>", "", "cc app.c $(pkg-config --cflags --libs parallax)"])
    page.heading("DESCRIPTION")
    page.paragraph(
      """
      libparallax connects to parallaxd(8) and gives the offset for the time at which a picture \
      will show. It reconnects by itself, and restores its settings and its pause.
      """)
    page.paragraph(
      """
      No call blocks. The library starts no thread, prints nothing and changes no signal. One \
      thread at a time may use a connection. Every function takes NULL for the connection, and \
      then does nothing.
      """)
    page.heading("FUNCTIONS")
    for (declaration, meaning) in functions { page.entry(declaration, meaning) }
    page.paragraph(
      "A string stays valid until the next parallax_dispatch(), parallax_set() or parallax_free().")
    page.heading("ENVIRONMENT")
    page.entry(
      "PARALLAX_SOCKET",
      """
      The daemon's socket, unless parallax_new() names one. Without either, the library tries \
      $XDG_RUNTIME_DIR/parallaxd.sock and then /run/parallaxd.sock.
      """)
    page.heading("SEE ALSO")
    page.paragraph("parallaxd(8), parallaxd.conf(5)")
    return page
  }

  private static let functions: KeyValuePairs<String, String> = [
    "parallax *parallax_new(const char *socket);": """
    Makes a connection. The socket's path may be NULL, and an absent daemon is no error. Returns \
    NULL and sets errno if the process has no descriptor to spare.
    """,
    "void parallax_free(parallax *p);": "Disconnects, and closes the descriptor.",
    "int parallax_set(parallax *p, const char *settings);": """
    Changes per-client settings, as in "range=20 strength=2". Returns 0, or -EINVAL with nothing \
    changed and the cause in parallax_error().
    """,
    "int parallax_get_fd(parallax *p);":
      "The descriptor to wait on for reading. It stays the same across reconnections.",
    "int parallax_dispatch(parallax *p);": """
    Call it when the descriptor is readable. Returns 1 if there is something to draw or one of the \
    strings has changed, and else 0.
    """,
    "bool parallax_offset_at(parallax *p, double shown_at, double *x, double *y);": """
    Call it as each draw starts, with the time at which the picture will show: seconds on \
    CLOCK_MONOTONIC, up to 50 ms ahead. x is to the right and y is down. Returns true if the app \
    should draw another frame.
    """,
    "double parallax_least_scale(parallax *p, double depth, double width, double height);": """
    The least enlargement with which content of that size, moved by the offset times depth, shows \
    no edge.
    """,
    "void parallax_pause(parallax *p);":
      "Call it when the content is hidden, so that the daemon can switch the sensor off.",
    "void parallax_resume(parallax *p);": "Ends that pause.",
    "void parallax_recenter(parallax *p);": "Makes the tablet's present pose the centre.",
    "const char *parallax_state(parallax *p);":
      #"Gives "active", "disconnected", or the reason for a pause, such as "power-saver"."#,
    "const char *parallax_orientation(parallax *p);":
      "The edge of the panel that the offsets take for the top, as the orientation setting names it.",
    "const char *parallax_error(parallax *p);": "The last problem in words, or NULL.",
  ]
}
