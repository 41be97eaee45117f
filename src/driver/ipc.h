/* What is shared between processes. A handle names a descriptor of its exporter, which others open through /proc. */
#pragma once
#include "driver/driver.h"

/* The contents of every kind of 64-byte handle. */
struct ipc_handle {
    uint64_t kind; /* one of the tags below */
    uint64_t inode, offset, bytes;
    int32_t process, descriptor;
};

enum { IPC_MEMORY = 0x316d7773, IPC_EVENT = 0x31657773, IPC_POOL_MEMORY = 0x31707773 };

/* ipc.c */
CUresult ipc_export_range(const struct sw_range *range, uint64_t kind, char handle[CU_IPC_HANDLE_SIZE]);
uint64_t ipc_inode(int descriptor); /* 0 if it is no open file */

/* A shared event counts its records. Commands take their own references, since they may outlive the event. */
struct shared_event;

CUresult shared_event_create(struct shared_event **shared);
void shared_event_drop(void *shared);
void shared_event_record(struct shared_event *shared, struct sw_channel *channel);
void shared_event_wait(struct shared_event *shared, struct sw_channel *channel); /* the host waits if that is NULL */
bool shared_event_is_done(const struct shared_event *shared);

/* event.c */
CUresult event_create(CUcontext context, unsigned flags, struct shared_event *shared, CUevent *event);
