/* Names, messages and stickiness of errors, from errors.def. Results are ints here, so that neither API's header is
 * needed. A number that is no error of that API has neither name nor message: NULL. */
#pragma once
#include <stdbool.h>

const char *sw_driver_error_name(int result);
const char *sw_driver_error_message(int result);
const char *sw_runtime_error_name(int error);
const char *sw_runtime_error_message(int error);

/* The cudaError_t for a CUresult. */
int sw_runtime_error_of(int result);

/* For an error of either API. */
bool sw_error_is_sticky(int error);
