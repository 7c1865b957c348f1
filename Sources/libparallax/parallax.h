/* libparallax: offsets from parallaxd, for the time at which a picture will show.
 *
 * Wait for parallax_get_fd() to be readable, and call parallax_dispatch(). When that asks for a
 * picture, call parallax_offset_at() as each draw starts, until it returns false.
 *
 * No call blocks. The library starts no thread, prints nothing and changes no signal. One thread at
 * a time may use a connection. Every function takes NULL for the connection, and then does nothing.
 * Link with `pkg-config --cflags --libs parallax`.
 */
#ifndef PARALLAX_H
#define PARALLAX_H

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A connection to the daemon. It reconnects by itself, and restores its settings and its pause. */
typedef struct parallax parallax;

/* Makes a connection to the socket at that path. NULL tries $PARALLAX_SOCKET if that is set, and
 * else $XDG_RUNTIME_DIR/parallaxd.sock and /run/parallaxd.sock. An absent daemon is no error.
 * Returns NULL and sets errno if the process has no descriptor to spare. */
parallax *parallax_new(const char *socket);

/* Disconnects, and closes the descriptor. */
void parallax_free(parallax *p);

/* Changes per-client settings of parallaxd.conf(5), as in "range=20 strength=2". Numbers have a
 * decimal point in every locale. Returns 0, or -EINVAL with nothing changed and the cause in
 * parallax_error(). */
int parallax_set(parallax *p, const char *settings);

/* The descriptor to wait on for reading. It stays the same across reconnections. Do not read or
 * close it. Returns -EINVAL for NULL. */
int parallax_get_fd(parallax *p);

/* Reads what has come, and reconnects when that is due. Returns 1 if there is something to draw,
 * or if parallax_least_scale() or one of the strings below has changed. Else it returns 0, or
 * -EINVAL for NULL. */
int parallax_dispatch(parallax *p);

/* Gives the offset for a picture that shows at shown_at: seconds on CLOCK_MONOTONIC, up to 50 ms
 * ahead. x is to the right and y is down, both within the range. Either pointer may be NULL.
 *
 * Call it as each draw starts. From the times of the calls the library learns when the app draws,
 * and has the daemon's frames come just before. It allocates nothing.
 *
 * Returns true if the offset is still changing, so the app should draw another frame. */
bool parallax_offset_at(parallax *p, double shown_at, double *x, double *y);

/* The least enlargement with which content of that size, moved by the offset times depth, shows no
 * edge anywhere in the range. The size is in the range's unit. */
double parallax_least_scale(parallax *p, double depth, double width, double height);

/* Pause while the content is hidden, so that the daemon can switch the sensor off. The offset glides
 * to the centre. */
void parallax_pause(parallax *p);
void parallax_resume(parallax *p);

/* Makes the tablet's present pose the centre. */
void parallax_recenter(parallax *p);

/* The strings below stay valid until the next parallax_dispatch(), parallax_set() or
 * parallax_free() on that connection. */

/* "active", "disconnected", or the reason for a pause: "client", "reduce-motion", "power-saver",
 * "locked", "sleep" or "no-sensor". A later daemon may give other reasons. */
const char *parallax_state(parallax *p);

/* The edge of the panel that the offsets take for the top: "normal", "left-up", "right-up" or
 * "bottom-up". To follow a rotation lock, set "orientation=" to this when the lock is set. */
const char *parallax_orientation(parallax *p);

/* The last problem in words, or NULL. A daemon that answers clears it. */
const char *parallax_error(parallax *p);

#ifdef __cplusplus
}
#endif

#endif
