// Makes and frees 1,000 connections, beside one that stays. Half way it prints a line, and waits
// until that one has lost its daemon and has its settings back from the next.
#include <parallax.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void dispatch(parallax *connection) {
  struct pollfd request = {.fd = parallax_get_fd(connection), .events = POLLIN};
  if (poll(&request, 1, 30000) != 1) abort();
  parallax_dispatch(connection);
}

static void wait_for_state(parallax *connection, const char *state) {
  while (strcmp(parallax_state(connection), state) != 0) dispatch(connection);
}

static void wait_for_x(parallax *connection, double wanted) {
  double x = 0;
  while (parallax_offset_at(connection, 1e9, &x, NULL), x != wanted) dispatch(connection);
}

int main(void) {
  parallax *lasting = parallax_new(NULL);
  parallax_set(lasting, "range=20");
  for (int round = 0; round < 1000; round++) {
    if (round == 500) {
      wait_for_x(lasting, 12);
      puts("restart it");
      if (fflush(stdout) != 0) return 1;
      wait_for_state(lasting, "disconnected");
      wait_for_x(lasting, 12);
    }
    parallax *connection = parallax_new(NULL);
    if (parallax_set(connection, "range=20 mode=rate") != 0) return 1;
    if (parallax_set(connection, "range=wide") == 0 || !parallax_error(connection)) return 1;
    if (round % 10 != 0) wait_for_state(connection, "active");
    parallax_pause(connection);
    parallax_offset_at(connection, round, NULL, NULL);
    parallax_free(connection);
    parallax_dispatch(lasting);
  }
  parallax_free(lasting);
  return 0;
}
