// The least that a program can do for the daemon's job on the fake HID sensors: the same libiio
// calls and one line to each client a tick, with no filter, no requests and no way to recover.
//
//   baseline SOCKET CLIENTS
#include <iio.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <time.h>

enum { FRAME_RATE = 30, TICKS_PER_GRAVITY = 6, MAX_CLIENTS = 256, NANOSECONDS = 1000000000 };

static void require(int holds, const char *what) {
  if (holds) return;
  perror(what);
  exit(1);
}

static void accept_clients(const char *path, int *clients, int count) {
  struct sockaddr_un address = {.sun_family = AF_UNIX};
  snprintf(address.sun_path, sizeof address.sun_path, "%s", path);
  int listener = socket(AF_UNIX, SOCK_STREAM, 0);
  require(bind(listener, (struct sockaddr *)&address, sizeof address) == 0, path);
  require(listen(listener, MAX_CLIENTS) == 0, path);
  fputs("listening\n", stderr);
  for (int i = 0; i < count; i++) clients[i] = accept(listener, NULL, NULL);
}

int main(int argc, char **argv) {
  int clients[MAX_CLIENTS], count = argc == 3 ? atoi(argv[2]) : 0;
  require(count > 0 && count <= MAX_CLIENTS, "usage: baseline SOCKET CLIENTS");
  accept_clients(argv[1], clients, count);

  struct iio_context *context = iio_create_local_context();
  require(context != NULL, "libiio");
  struct iio_device *gyroscope = iio_context_find_device(context, "gyro_3d");
  struct iio_device *accelerometer = iio_context_find_device(context, "accel_3d");
  require(gyroscope && accelerometer, "sensors");
  const char *rate_ids[] = {"anglvel_x", "anglvel_y", "anglvel_z", "timestamp"};
  const char *gravity_ids[] = {"accel_x", "accel_y", "accel_z"};
  struct iio_channel *rates[4], *gravity[3];
  for (int i = 0; i < 3; i++) {
    gravity[i] = iio_device_find_channel(accelerometer, gravity_ids[i], 0);
  }
  for (int i = 0; i < 4; i++) {
    rates[i] = iio_device_find_channel(gyroscope, rate_ids[i], 0);
    iio_channel_enable(rates[i]);
  }
  require(iio_channel_attr_write(rates[0], "sampling_frequency", "100") > 0, "rate");
  struct iio_buffer *buffer = iio_device_create_buffer(gyroscope, 1, 0);
  require(buffer && iio_buffer_set_blocking_mode(buffer, 0) == 0, "buffer");

  struct timespec due;
  clock_gettime(CLOCK_MONOTONIC, &due);
  double tilt[3] = {0};
  for (long tick = 0;; tick++) {
    due.tv_nsec += NANOSECONDS / FRAME_RATE;
    due.tv_sec += due.tv_nsec / NANOSECONDS;
    due.tv_nsec %= NANOSECONDS;
    clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &due, NULL);
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);

    while (iio_buffer_refill(buffer) > 0) {
      for (int i = 0; i < 3; i++) {
        int32_t raw;
        iio_channel_convert(rates[i], &raw, iio_buffer_first(buffer, rates[i]));
        tilt[i] += raw * 2.5e-6;
      }
    }
    char line[256];
    int length = snprintf(line, sizeof line,
                          "{\"type\":\"offset\",\"seq\":%ld,\"t\":%.4f,\"x\":%.2f,\"y\":%.2f,"
                          "\"z\":%.2f,\"orientation\":\"normal\"}\n",
                          tick, now.tv_sec + now.tv_nsec / 1e9, tilt[1], tilt[0], tilt[2]);
    for (int i = 0; i < count; i++) send(clients[i], line, length, MSG_DONTWAIT | MSG_NOSIGNAL);

    for (int i = 0; i < 3 && tick % TICKS_PER_GRAVITY == 0; i++) {
      long long raw;
      require(iio_channel_attr_read_longlong(gravity[i], "raw", &raw) == 0, "accelerometer");
    }
  }
}
