/* The process's file of records, which grows a chunk at a time. */
#include "profile/parts.h"

#include "base/arena.h"
#include "base/files.h"
#include "base/paths.h"
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

static struct sw_path loss_path;
static int file;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; /* guards all below */
static off_t file_bytes;
static char *next;
static size_t room;

bool records_open(const char *folder)
{
    struct sw_path path;
    bool fits = sw_path_format(&path, "%s/XXXXXX", folder) && sw_path_format(&loss_path, "%s/" SW_RECORDS_LOST, folder);
    file = fits ? mkostemp(path.text, O_CLOEXEC) : -1;
    if (file < 0) sw_say("cannot keep records in %s: %s", folder, strerror(errno));
    return file >= 0;
}

void records_note_loss(void)
{
    static _Atomic bool is_noted;
    if (!is_noted) is_noted = sw_write_file(loss_path.text, "", 0);
}

/* The disk's space is taken first, since a store into a hole of a full disk would raise a signal. */
static void add_chunk(void)
{
    if (posix_fallocate(file, file_bytes, SW_RECORD_CHUNK_BYTES) != 0) return;
    char *chunk = mmap(NULL, SW_RECORD_CHUNK_BYTES, PROT_READ | PROT_WRITE, MAP_SHARED, file, file_bytes);
    if (chunk == MAP_FAILED) return;
    next = chunk;
    room = SW_RECORD_CHUNK_BYTES;
    file_bytes += SW_RECORD_CHUNK_BYTES;
}

void *record_reserve(size_t bytes)
{
    struct sw_record *record = NULL;
    bytes = sw_align_up(bytes, 64); /* workers share no cache line */
    pthread_mutex_lock(&lock);
    if (bytes > room && bytes <= SW_RECORD_CHUNK_BYTES) add_chunk();
    if (bytes <= room) {
        record = (struct sw_record *)next;
        record->bytes = (uint32_t)bytes;
        next += bytes;
        room -= bytes;
    }
    pthread_mutex_unlock(&lock);
    if (!record) records_note_loss();
    return record;
}
