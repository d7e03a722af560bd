/*
 * A library with one benchmark for each way in which code comes to depend on a line.
 *
 * A line that ends in a comment with an @ may have its last number or string changed. The comment
 * names the functions of which one must then differ.
 */
#ifndef PARTS_H
#define PARTS_H

#define APART __attribute__((noinline))

#ifdef __cplusplus
extern "C" {
#endif

extern int exported_table[4];
extern const char *const exported_names[2];

static inline long scaled(long n)
{
    return n * 37; /* @use_header|scaled */
}

long use_body(long n);
long use_header(long n);
long use_constant(long n);
long use_table(long n);
long use_offset_table(long n);
long use_local_array(long n);
long use_string(long n);
long use_string_end(long n);
long use_string_table(long n);
long use_linked_data(long n);
long use_initial_value(long n);
long use_thread_local(long n);
long use_switch(long n);
long use_lookup(long n);
long use_pointer(long n);
long use_start_up(long n);
long use_rare_path(long n);
long use_virtual(long n);
long use_handler(long n);

#ifdef __cplusplus
}
#endif

#endif
