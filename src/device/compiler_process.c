/* The link to the compiler process, which starts at the first need and ends when this process does. */
#include "device/parts.h"

#include "base/paths.h"
#include "base/process.h"
#include <errno.h>
#include <sys/socket.h>
#include <unistd.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; /* guards all below */
static int connection = -1;
static pid_t child;
static struct sw_hash module_it_has;

static bool start(struct sw_reply *failure)
{
    struct sw_path path = {""};
    int ends[2];
    if (sw_home_path("libexec/softwarp-compiler", &path) &&
        socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0) {
        child = sw_process_start((const char *[]){path.text, NULL},
                                 (struct sw_streams){.input = ends[1], .output = ends[1]});
        int cause = errno;
        close(ends[1]);
        module_it_has = (struct sw_hash){0};
        if (child >= 0) {
            connection = ends[0];
            return true;
        }
        close(ends[0]);
        errno = cause;
    }
    snprintf(failure->text, sizeof failure->text, "cannot start %.800s: %s", path.text, strerror(errno));
    return false;
}

static bool send_all(const void *bytes, size_t count)
{
    for (ssize_t sent; count > 0; count -= (size_t)sent, bytes = (const char *)bytes + sent)
        if ((sent = TEMP_FAILURE_RETRY(send(connection, bytes, count, MSG_NOSIGNAL))) <= 0) return false;
    return true;
}

static bool receive_all(void *bytes, size_t count)
{
    for (ssize_t got; count > 0; count -= (size_t)got, bytes = (char *)bytes + got)
        /* NOLINTNEXTLINE(clang-analyzer-unix.BlockInCriticalSection): the lock is what keeps requests in turn */
        if ((got = TEMP_FAILURE_RETRY(recv(connection, bytes, count, 0))) <= 0) return false;
    return true;
}

static bool exchange(struct sw_request request, const char *path, const struct sw_kernel_source *source,
                     struct sw_reply *reply)
{
    request.path_bytes = (uint32_t)strlen(path);
    request.name_bytes = (uint32_t)strlen(source->name);
    if (source->ptx && memcmp(&module_it_has, &source->ptx_hash, sizeof module_it_has) != 0) {
        request.ptx_bytes = strlen(source->ptx);
        module_it_has = source->ptx_hash;
    }
    if (send_all(&request, sizeof request) && send_all(path, request.path_bytes) &&
        send_all(source->name, request.name_bytes) && send_all(source->ptx, request.ptx_bytes) &&
        receive_all(reply, sizeof *reply))
        return true;
    close(connection);
    connection = -1;
    reply->status = SW_REPLY_FAILED;
    snprintf(reply->text, sizeof reply->text, "the compiler process ended with status %d", sw_process_wait(child));
    return false;
}

/* A second try covers a compiler process that was killed, or that LLVM's optimiser crashed or stalled. */
static struct sw_reply ask(struct sw_request request, const char *path, const struct sw_kernel_source *source)
{
    struct sw_reply reply = {.status = SW_REPLY_FAILED};
    pthread_mutex_lock(&lock);
    for (uint32_t tries = 0;
         tries < 2 && (connection >= 0 || start(&reply)) && !exchange(request, path, source, &reply);)
        request.specialisation.is_quick = ++tries;
    pthread_mutex_unlock(&lock);
    return reply;
}

struct sw_reply compiler_compile(const struct sw_kernel_source *source, struct sw_specialisation specialisation,
                                 const char *path)
{
    return ask((struct sw_request){.kind = SW_REQUEST_COMPILE, .specialisation = specialisation}, path, source);
}

struct sw_reply compiler_locate(const char *path, uint64_t offset)
{
    return ask((struct sw_request){.kind = SW_REQUEST_LOCATE, .offset = offset}, path,
               &(struct sw_kernel_source){.name = ""});
}
