/* Stream capture, as the rest of the driver sees it. All of these are cheap while nothing is being captured. */
#pragma once
#include "driver/operation.h"

/* Whether a capture has taken the operation or forbids it; if so `result` says which. */
bool capture_takes(CUstream stream, const struct operation *operation, CUresult *result);

/* For what cannot be captured. Each fails, and invalidates the captures concerned, if the call is not allowed. */
CUresult capture_forbid_stream(CUstream stream);    /* a call that needs the stream to run */
CUresult capture_forbid_context(CUcontext context); /* a wait for all its streams */
CUresult capture_forbid_event(CUevent event);       /* a question about its progress */
CUresult capture_forbid_unsafe(void);               /* a call that may wait, which the capture mode decides about */

CUresult capture_pass_on(CUstream stream, CUresult result); /* a failure invalidates the stream's capture */
void capture_forget_stream(CUstream stream);
