// The C twin of drawing-client: an app that draws at 60 Hz, one refresh ahead, through libparallax.
//
//   drawing_client SOCKET SECONDS JUMP
//
// Every 2 s its draws move JUMP seconds later. At the end it prints a line for each draw: when the
// picture shows, x and y in degrees, and how often parallax_offset_at allocated. That last number
// needs count_allocations.so, and is 0 without it.
#define _GNU_SOURCE
#include <fcntl.h>
#include <parallax.h>
#include <poll.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <time.h>

#define PERIOD (1.0 / 60)
#define DRAWS_PER_JUMP 120

struct picture {
  double shown_at, x, y;
  uint64_t allocations;
};

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static void dispatch_until(parallax *connection, double time) {
  struct pollfd request = {.fd = parallax_get_fd(connection), .events = POLLIN};
  double left = 0;
  while ((left = time - now()) > 0) {
    struct timespec timeout = {.tv_nsec = (long)(1e9 * left)};
    if (ppoll(&request, 1, &timeout, NULL) > 0) parallax_dispatch(connection);
  }
}

static const volatile uint64_t *allocation_count(void) {
  static const uint64_t none = 0;
  const char *path = getenv("ALLOCATION_COUNTS");
  if (!path) return &none;
  void *count = mmap(NULL, sizeof none, PROT_READ, MAP_SHARED, open(path, O_RDONLY), 0);
  if (count == MAP_FAILED) abort();
  return count;
}

int main(int argc, char **argv) {
  if (argc != 4) return 2;
  size_t count = 60 * strtoul(argv[2], NULL, 10);
  double jump = strtod(argv[3], NULL);
  const volatile uint64_t *allocations = allocation_count();
  parallax *connection = parallax_new(argv[1]);
  // This range and strength give one unit per degree, and never clamp.
  if (parallax_set(connection, "range=10000 strength=0.002 orientation=normal") < 0) return 1;
  struct picture *pictures = calloc(count, sizeof *pictures);
  if (!pictures) return 1;

  double start = now();
  for (size_t number = 0; number < count; number++) {
    struct picture *picture = &pictures[number];
    dispatch_until(connection, start);
    picture->shown_at = start + PERIOD;
    uint64_t before = *allocations;
    parallax_offset_at(connection, picture->shown_at, &picture->x, &picture->y);
    picture->allocations = *allocations - before;
    start += (number + 1) % DRAWS_PER_JUMP == 0 ? PERIOD + jump : PERIOD;
  }
  for (const struct picture *picture = pictures; picture < pictures + count; picture++) {
    printf("%.6f %f %f %ju\n", picture->shown_at, picture->x, picture->y,
           (uintmax_t)picture->allocations);
  }
  free(pictures);
  parallax_free(connection);
  return 0;
}
