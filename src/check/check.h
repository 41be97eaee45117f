/* The checker, as the driver sees it. */
#pragma once
#include "device/observer.h"

/* NULL after saying why not. */
const struct sw_observer *sw_check_start(const char *journal_folder);
