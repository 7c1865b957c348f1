// The usual way to move a wallpaper: paint every frame with cairo. It circles by itself, so it pays
// nothing for reading a daemon. The picture must be larger than the output by RANGE on each side.
//
//   redraw PICTURE.png
#define _GNU_SOURCE
#include <cairo.h>
#include <err.h>
#include <math.h>
#include <stdbool.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>
#include <wayland-client.h>

#include "layer-shell.h"

enum { RANGE = 24, BACKGROUND_LAYER = 0, ALL_EDGES = 15, BUFFERS = 3 };

static struct wl_compositor *compositor;
static struct wl_shm *shm;
static struct zwlr_layer_shell_v1 *shell;
static struct wl_surface *surface;
static cairo_surface_t *picture;
static struct buffer {
  struct wl_buffer *handle;
  cairo_t *cairo;
  bool is_busy;
} buffers[BUFFERS];

static void on_release(void *buffer, struct wl_buffer *handle) {
  ((struct buffer *)buffer)->is_busy = false;
}

static void make_buffer(struct buffer *buffer, int width, int height) {
  static const struct wl_buffer_listener listener = {on_release};
  int stride = 4 * width, size = stride * height;
  int file = memfd_create("redraw", 0);
  if (file < 0 || ftruncate(file, size) < 0) err(1, "cannot make a buffer");
  void *pixels = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  if (pixels == MAP_FAILED) err(1, "cannot map a buffer");
  struct wl_shm_pool *pool = wl_shm_create_pool(shm, file, size);
  buffer->handle =
      wl_shm_pool_create_buffer(pool, 0, width, height, stride, WL_SHM_FORMAT_XRGB8888);
  wl_buffer_add_listener(buffer->handle, &listener, buffer);
  wl_shm_pool_destroy(pool);
  close(file);
  buffer->cairo = cairo_create(
      cairo_image_surface_create_for_data(pixels, CAIRO_FORMAT_RGB24, width, height, stride));
  cairo_set_operator(buffer->cairo, CAIRO_OPERATOR_SOURCE);
}

static void draw(void *data, struct wl_callback *callback, uint32_t milliseconds) {
  static const struct wl_callback_listener listener = {draw};
  if (callback) wl_callback_destroy(callback);
  struct buffer *buffer = buffers;
  while (buffer->is_busy)
    if (++buffer == buffers + BUFFERS) errx(1, "the compositor holds every buffer");
  double angle = milliseconds / 500.0;
  double x = RANGE * cos(angle), y = RANGE * sin(angle);
  cairo_set_source_surface(buffer->cairo, picture, x - RANGE, y - RANGE);
  cairo_paint(buffer->cairo);
  cairo_surface_flush(cairo_get_target(buffer->cairo));
  buffer->is_busy = true;
  wl_callback_add_listener(wl_surface_frame(surface), &listener, NULL);
  wl_surface_attach(surface, buffer->handle, 0, 0);
  wl_surface_damage(surface, 0, 0, INT32_MAX, INT32_MAX);
  wl_surface_commit(surface);
}

static void on_configure(void *data, struct zwlr_layer_surface_v1 *layer, uint32_t serial,
                         uint32_t width, uint32_t height) {
  zwlr_layer_surface_v1_ack_configure(layer, serial);
  if (buffers[0].handle) return;
  for (int i = 0; i < BUFFERS; i++) make_buffer(&buffers[i], width, height);
  draw(NULL, NULL, 0);
}

static void on_closed(void *data, struct zwlr_layer_surface_v1 *layer) { _exit(0); }

static void on_global(void *data, struct wl_registry *registry, uint32_t name,
                      const char *interface, uint32_t version) {
  if (!strcmp(interface, wl_compositor_interface.name))
    compositor = wl_registry_bind(registry, name, &wl_compositor_interface, 1);
  else if (!strcmp(interface, wl_shm_interface.name))
    shm = wl_registry_bind(registry, name, &wl_shm_interface, 1);
  else if (!strcmp(interface, zwlr_layer_shell_v1_interface.name))
    shell = wl_registry_bind(registry, name, &zwlr_layer_shell_v1_interface, 1);
}

static void on_global_remove(void *data, struct wl_registry *registry, uint32_t name) {}

int main(int count, char **arguments) {
  static const struct wl_registry_listener registry_listener = {on_global, on_global_remove};
  static const struct zwlr_layer_surface_v1_listener layer_listener = {on_configure, on_closed};
  if (count != 2) errx(2, "usage: redraw PICTURE.png");
  picture = cairo_image_surface_create_from_png(arguments[1]);
  if (cairo_surface_status(picture)) errx(2, "cannot read %s", arguments[1]);
  struct wl_display *display = wl_display_connect(NULL);
  if (!display) err(1, "cannot reach the compositor");
  wl_registry_add_listener(wl_display_get_registry(display), &registry_listener, NULL);
  wl_display_roundtrip(display);
  if (!compositor || !shm || !shell) errx(1, "the compositor has no layer shell");

  surface = wl_compositor_create_surface(compositor);
  struct zwlr_layer_surface_v1 *layer =
      zwlr_layer_shell_v1_get_layer_surface(shell, surface, NULL, BACKGROUND_LAYER, "wallpaper");
  zwlr_layer_surface_v1_add_listener(layer, &layer_listener, NULL);
  zwlr_layer_surface_v1_set_anchor(layer, ALL_EDGES);
  wl_surface_commit(surface);
  while (wl_display_dispatch(display) >= 0) continue;
}
