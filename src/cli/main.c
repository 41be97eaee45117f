/* The softwarp command. */
#include "base/log.h"
#include "cc/cc.h"
#include <string.h>

int main(int count, char **words)
{
    if (count > 1 && !strcmp(words[1], "cc")) return sw_cc_main((const char *const *)words + 2, NULL);
    sw_say("usage: softwarp cc FILE.cu... [-o PROGRAM]");
    return 2;
}
