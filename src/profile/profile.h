/* The observers behind `softwarp profile`, `run --coverage` and `run --trace`. Each takes the folder for its records,
 * and returns NULL after saying why it cannot start. */
#pragma once
#include "device/observer.h"

const struct sw_observer *sw_profile_start(const char *folder);
const struct sw_observer *sw_coverage_start(const char *folder);
const struct sw_observer *sw_timeline_start(const char *folder);
