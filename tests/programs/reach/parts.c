#include "parts.h"

int exported_table[4] = {1, 2, 3, 44};                    /* @use_exported */
const char *const exported_names[2] = {"one", "another"}; /* @use_exported_name */

APART static long sum_of(const char *text)
{
    long sum = 0;
    for (const volatile char *at = text; *at; at++)
        sum = sum * 3 + *at;
    return sum;
}

APART long use_body(long n)
{
    return n * n + 12; /* @use_body */
}

APART long use_header(long n)
{
    return scaled(n) + 1;
}

APART long use_constant(long n)
{
    return (long)((double)n * 1234.5); /* @use_constant */
}

APART long use_table(long n)
{
    static const int table[8] = {3, 1, 4, 1, 5, 9, 2, 65}; /* @use_table */
    return table[n % 8];
}

static const long before[6] = {1, 1, 2, 3, 5, 8};
static const long shifted[6] = {2, 7, 1, 8, 2, 81}; /* @use_offset_table */

APART long use_offset_table(long n)
{
    return n < 2 ? before[n] : shifted[n - 2];
}

APART long use_local_array(long n)
{
    const short array[40] = {65, 0, 0, 0, 5, 6, 7, 77, [39] = 99}; /* @use_local_array */
    return array[n * 5 + 4];
}

APART long use_string(long n)
{
    return n + sum_of("a string of some length"); /* @use_string */
}

APART long use_string_end(long n)
{
    return n + sum_of("some length"); /* @use_string_end */
}

APART long use_string_table(long n)
{
    static const char *const words[4] = {"north", "east", "south", "west"}; /* @use_string_table */
    return sum_of(words[n % 4]);
}

struct node {
    const struct node *next;
    long value;
};

static const struct node third = {0, 300}; /* @use_linked_data */
static const struct node second = {&third, 20};
static const struct node first = {&second, 1};

APART long use_linked_data(long n)
{
    for (const struct node *volatile node = &first; node; node = node->next)
        n += node->value;
    return n;
}

static volatile long counter = 500; /* @use_initial_value */

APART long use_initial_value(long n)
{
    return counter += n;
}

static _Thread_local volatile long own = 60; /* @* */

APART long use_thread_local(long n)
{
    return own += n;
}

APART long use_switch(long n)
{
    switch (n) {
    case 1:
        return use_body(n) + 1;
    case 2:
        return use_header(n) * 3;
    case 3:
        return use_table(n) - 5;
    case 4:
        return use_constant(n) / 7;
    case 5:
        return use_string(n) ^ 9;
    case 7: /* @use_switch */
        return n << 11;
    default:
        return 0;
    }
}

APART long use_lookup(long n)
{
    switch (n) {
    case 3:
        return 17;
    case 4:
        return 190;
    case 5:
        return 23;
    case 6:
        return 4;
    case 7:
        return 58; /* @use_lookup */
    default:
        return 0;
    }
}

APART static long step_1(long n)
{
    return n + 100; /* @step_1 */
}

APART static long step_2(long n)
{
    return n * 100;
}

static long (*volatile step)(long) = step_1; /* @use_pointer */

APART long use_pointer(long n)
{
    return n < 0 ? step_2(n) : step(n);
}

static volatile long prepared;

__attribute__((constructor)) static void prepare(void)
{
    prepared = 70; /* @prepare */
}

APART long use_start_up(long n)
{
    return prepared + n;
}

__attribute__((cold)) APART static long complain(long n)
{
    return n + counter;
}

APART long use_rare_path(long n)
{
    if (n == 7)
        return complain(n) * 19; /* @use_rare_path */
    return n;
}
