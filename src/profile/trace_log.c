#include "profile/trace_log.h"

#include "base/clock.h"
#include "base/paths.h"
#include "base/settings.h"
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/uio.h>
#include <unistd.h>

bool sw_is_tracing;
static int file;

__attribute__((constructor)) static void open_log(void)
{
    const char *folder = sw_setting_text(SW_SETTING_TRACE_RECORDS);
    struct sw_path path;
    if (!folder || !sw_path_format(&path, "%s/" SW_TRACE_LOG, folder)) return;
    file = open(path.text, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0600);
    sw_is_tracing = file >= 0;
    if (file < 0) sw_say("cannot keep records in %s: %s", folder, strerror(errno));
}

void sw_trace(struct sw_trace_event event, const char *name, const char *detail)
{
    static _Atomic bool has_failed;
    int cause = errno;
    event.time_ns = sw_now_ns();
    event.process = (uint32_t)getpid();
    event.name_bytes = name ? (uint16_t)strnlen(name, SW_TRACE_TEXT_BYTES) : 0;
    event.detail_bytes = detail ? (uint16_t)strnlen(detail, SW_TRACE_TEXT_BYTES) : 0;
    struct iovec parts[] = {
        {&event, sizeof event}, {(void *)name, event.name_bytes}, {(void *)detail, event.detail_bytes}};
    if (!has_failed && writev(file, parts, 3) != (ssize_t)(sizeof event + event.name_bytes + event.detail_bytes)) {
        has_failed = true;
        sw_say("the trace ends here, because its records cannot be written");
    }
    errno = cause;
}

void sw_trace_thread(enum sw_phase phase, const char *name)
{
    sw_trace((struct sw_trace_event){.track = SW_TRACK_THREAD, .index = (uint64_t)gettid(), .phase = phase}, name,
             NULL);
}
