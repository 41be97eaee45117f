/* The softwarp command. */
#include "base/log.h"
#include "cc/cc.h"
#include <string.h>

int main(int count, char **words)
{
    if (count > 1 && !strcmp(words[1], "cc")) return sw_cc_main(words + 2);
    sw_say("usage: softwarp cc FILE.cu... [-o PROGRAM]");
    return 2;
}
