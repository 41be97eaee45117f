/* NVTX's marks and ranges. They do nothing unless NVTX_INJECTION64_PATH names a tool, as `softwarp run --trace` does.
 */
#ifndef NVTX_VERSION
#define NVTX_VERSION 3
#include <dlfcn.h>
#include <stdint.h>
#include <stdlib.h>
#include <wchar.h>

typedef uint64_t nvtxRangeId_t;
typedef struct nvtxDomainRegistration_st *nvtxDomainHandle_t;
typedef struct nvtxStringRegistration_st *nvtxStringHandle_t;
typedef enum { NVTX_COLOR_UNKNOWN, NVTX_COLOR_ARGB } nvtxColorType_t;
typedef enum {
    NVTX_MESSAGE_UNKNOWN,
    NVTX_MESSAGE_TYPE_ASCII,
    NVTX_MESSAGE_TYPE_UNICODE,
    NVTX_MESSAGE_TYPE_REGISTERED
} nvtxMessageType_t;
typedef enum {
    NVTX_PAYLOAD_UNKNOWN,
    NVTX_PAYLOAD_TYPE_UNSIGNED_INT64,
    NVTX_PAYLOAD_TYPE_INT64,
    NVTX_PAYLOAD_TYPE_DOUBLE,
    NVTX_PAYLOAD_TYPE_UNSIGNED_INT32,
    NVTX_PAYLOAD_TYPE_INT32,
    NVTX_PAYLOAD_TYPE_FLOAT
} nvtxPayloadType_t;

typedef union {
    const char *ascii;
    const wchar_t *unicode;
    nvtxStringHandle_t registered;
} nvtxMessageValue_t;

typedef struct nvtxEventAttributes_v2 {
    uint16_t version, size;
    uint32_t category;
    int32_t colorType;
    uint32_t color;
    int32_t payloadType, reserved0;
    union {
        uint64_t ullValue;
        int64_t llValue;
        double dValue;
        uint32_t uiValue;
        int32_t iValue;
        float fValue;
    } payload;
    int32_t messageType;
    nvtxMessageValue_t message;
} nvtxEventAttributes_t;

#define NVTX_EVENT_ATTRIB_STRUCT_SIZE ((uint16_t)sizeof(nvtxEventAttributes_t))
#define NVTX_NO_PUSH_POP_TRACKING (-2)

/* A tool's InitializeInjectionNvtx2 asks for this table, and through it for the places of each module's calls. */
enum { __SW_NVTX_CALLBACKS = 1, __SW_NVTX_CORE = 1, __SW_NVTX_DOMAINS = 5, __SW_NVTX_CALLS = 16 };
typedef void (*__sw_nvtx_call)(void);
struct __sw_nvtx_callbacks {
    size_t __bytes;
    int (*__places_of)(int __module, __sw_nvtx_call ***__places, unsigned *__count);
};

#ifndef NVTX_NO_IMPL
static __sw_nvtx_call __sw_nvtx_calls[2][__SW_NVTX_CALLS];

#ifndef NVTX_DISABLE
static int __sw_nvtx_places_of(int __module, __sw_nvtx_call ***__places, unsigned *__count)
{
    static __sw_nvtx_call *__tables[2][__SW_NVTX_CALLS + 1];
    int __row = __module == __SW_NVTX_DOMAINS, __id;
    if (!__row && __module != __SW_NVTX_CORE) return 0;
    for (__id = 1; __id < __SW_NVTX_CALLS; __id++) __tables[__row][__id] = &__sw_nvtx_calls[__row][__id];
    if (__places) *__places = __tables[__row];
    if (__count) *__count = __SW_NVTX_CALLS;
    return 1;
}

static const void *__sw_nvtx_table(uint32_t __id)
{
    static const struct __sw_nvtx_callbacks __callbacks = {sizeof __callbacks, __sw_nvtx_places_of};
    return __id == __SW_NVTX_CALLBACKS ? &__callbacks : NULL;
}

__attribute__((constructor(101))) static void __sw_nvtx_attach(void)
{
    const char *__path = getenv("NVTX_INJECTION64_PATH");
    void *__tool = __path ? dlopen(__path, RTLD_LAZY) : NULL;
    void *__start = __tool ? dlsym(__tool, "InitializeInjectionNvtx2") : NULL;
    if (__start) (__extension__(int (*)(const void *(*)(uint32_t))) __start)(__sw_nvtx_table);
}
#endif

/* clang-format off */
#define __SW_NVTX(row, id, type, name, idle, parameters, arguments) \
    static __inline__ type name parameters \
    { \
        return __sw_nvtx_calls[row][id] ? ((type (*) parameters)__sw_nvtx_calls[row][id]) arguments : (type)(idle); \
    }
#define __SW_NVTX_VOID(row, id, name, parameters, arguments) \
    static __inline__ void name parameters \
    { \
        if (__sw_nvtx_calls[row][id]) ((void (*) parameters)__sw_nvtx_calls[row][id]) arguments; \
    }
__SW_NVTX_VOID(0, 1, nvtxMarkEx, (const nvtxEventAttributes_t *__a), (__a))
__SW_NVTX_VOID(0, 2, nvtxMarkA, (const char *__a), (__a))
__SW_NVTX_VOID(0, 3, nvtxMarkW, (const wchar_t *__a), (__a))
__SW_NVTX(0, 4, nvtxRangeId_t, nvtxRangeStartEx, 0, (const nvtxEventAttributes_t *__a), (__a))
__SW_NVTX(0, 5, nvtxRangeId_t, nvtxRangeStartA, 0, (const char *__a), (__a))
__SW_NVTX(0, 6, nvtxRangeId_t, nvtxRangeStartW, 0, (const wchar_t *__a), (__a))
__SW_NVTX_VOID(0, 7, nvtxRangeEnd, (nvtxRangeId_t __a), (__a))
__SW_NVTX(0, 8, int, nvtxRangePushEx, NVTX_NO_PUSH_POP_TRACKING, (const nvtxEventAttributes_t *__a), (__a))
__SW_NVTX(0, 9, int, nvtxRangePushA, NVTX_NO_PUSH_POP_TRACKING, (const char *__a), (__a))
__SW_NVTX(0, 10, int, nvtxRangePushW, NVTX_NO_PUSH_POP_TRACKING, (const wchar_t *__a), (__a))
__SW_NVTX(0, 11, int, nvtxRangePop, NVTX_NO_PUSH_POP_TRACKING, (void), ())
__SW_NVTX_VOID(0, 12, nvtxNameCategoryA, (uint32_t __a, const char *__b), (__a, __b))
__SW_NVTX_VOID(0, 14, nvtxNameOsThreadA, (uint32_t __a, const char *__b), (__a, __b))
__SW_NVTX_VOID(1, 1, nvtxDomainMarkEx, (nvtxDomainHandle_t __a, const nvtxEventAttributes_t *__b), (__a, __b))
__SW_NVTX(1, 2, nvtxRangeId_t, nvtxDomainRangeStartEx, 0, (nvtxDomainHandle_t __a, const nvtxEventAttributes_t *__b), (__a, __b))
__SW_NVTX_VOID(1, 3, nvtxDomainRangeEnd, (nvtxDomainHandle_t __a, nvtxRangeId_t __b), (__a, __b))
__SW_NVTX(1, 4, int, nvtxDomainRangePushEx, NVTX_NO_PUSH_POP_TRACKING, (nvtxDomainHandle_t __a, const nvtxEventAttributes_t *__b), (__a, __b))
__SW_NVTX(1, 5, int, nvtxDomainRangePop, NVTX_NO_PUSH_POP_TRACKING, (nvtxDomainHandle_t __a), (__a))
__SW_NVTX(1, 10, nvtxStringHandle_t, nvtxDomainRegisterStringA, 0, (nvtxDomainHandle_t __a, const char *__b), (__a, __b))
__SW_NVTX(1, 12, nvtxDomainHandle_t, nvtxDomainCreateA, 0, (const char *__a), (__a))
__SW_NVTX_VOID(1, 14, nvtxDomainDestroy, (nvtxDomainHandle_t __a), (__a))
#undef __SW_NVTX
#undef __SW_NVTX_VOID
/* clang-format on */

#define nvtxMark nvtxMarkA
#define nvtxRangeStart nvtxRangeStartA
#define nvtxRangePush nvtxRangePushA
#define nvtxNameCategory nvtxNameCategoryA
#define nvtxNameOsThread nvtxNameOsThreadA
#define nvtxDomainCreate nvtxDomainCreateA
#define nvtxDomainRegisterString nvtxDomainRegisterStringA
#endif
#endif
