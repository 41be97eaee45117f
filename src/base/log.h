/* Messages for the user. They go to stderr, one write a line, prefixed with "softwarp: ". */
#pragma once

void sw_say(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Only with SOFTWARP_VERBOSE=1, which --verbose sets. */
void sw_say_verbose(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* The text that accompanies a failure, for the caller to show or to put in a JIT log. */
struct sw_message {
    char text[1024];
};

void sw_message_set(struct sw_message *message, const char *format, ...) __attribute__((format(printf, 2, 3)));
