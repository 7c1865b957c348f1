#include <errno.h>
#include <iio.h>
#include <stdio.h>

/// `iio_device_create_buffer`, without the "High-speed mode not enabled" that libiio prints for
/// every sensor. Only C's `stderr` stream is diverted, so other threads can still log.
static inline struct iio_buffer *ciio_create_buffer_quietly(const struct iio_device *device,
                                                            size_t scans) {
  FILE *nowhere = fopen("/dev/null", "we");
  FILE *original = stderr;
  if (nowhere) stderr = nowhere;
  struct iio_buffer *buffer = iio_device_create_buffer(device, scans, false);
  int error = errno;
  stderr = original;
  if (nowhere) fclose(nowhere);
  errno = error;
  return buffer;
}
