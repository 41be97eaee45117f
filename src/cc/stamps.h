/* Deciding whether something built earlier is still up to date. */
#pragma once
#include "cc/words.h"
#include <time.h>

/* The moment to pass to sw_stamps_write, taken before the build reads anything. */
struct timespec sw_stamps_now(void);

/* Records the state of `files` at `path`, unless one changed after `started`: the build may have missed that. */
void sw_stamps_write(const char *path, const sw_words *files, struct timespec started);

/* Whether every file recorded at `path` is as it was. Unless NULL, `files` receives their names. */
bool sw_stamps_hold(const char *path, sw_words *files);
