// The parts of glibc that Swift cannot import: GNU extensions, variadics and fork.
// Each returns -1 and sets errno on failure.
#pragma once

#include <poll.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/inotify.h>
#include <sys/timerfd.h>
#include <sys/types.h>

int clinux_accept(int listener);
int clinux_peer_uid(int socket, uid_t *uid);
int clinux_poll(struct pollfd *descriptors, nfds_t count, const struct timespec *timeout);
int clinux_try_lock(int file);
int clinux_is_locked(int file);
void clinux_raise_descriptor_limit(void);
void clinux_use_one_malloc_arena(void);
void clinux_trim_heap(void);

// Hands `handler` all that C code prints to `stderr`, in place of writing it.
typedef void (*clinux_text_handler)(const unsigned char *text, size_t size);
void clinux_redirect_stderr(clinux_text_handler handler);

// Starts argv[0], which gets SIGTERM when the calling thread ends. Its stdin is /dev/null.
pid_t clinux_spawn(char *const argv[], int output, int errors);
