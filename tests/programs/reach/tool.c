/* Usage: tool NUMBER. Runs that benchmark of parts.h, and prints its result, if it has one. */
#include <stdio.h>
#include <stdlib.h>

#include "parts.h"

APART static long use_exported(long n)
{
    return exported_table[n % 4];
}

APART static long use_exported_name(long n)
{
    return n + exported_names[n % 2][1];
}

static long (*const benchmarks[])(long) = {
    use_body,          use_header,       use_constant,   use_table,        use_offset_table,
    use_local_array,   use_string,       use_string_end, use_string_table, use_linked_data,
    use_initial_value, use_thread_local, use_switch,     use_lookup,       use_pointer,
    use_start_up,      use_rare_path,    use_virtual,    use_handler,      use_exported,
    use_exported_name,
};

int main(int argc, char **argv)
{
    size_t number = strtoul(argv[argc - 1], NULL, 10);
    if (number >= sizeof benchmarks / sizeof *benchmarks)
        return 1;
    printf("%ld\n", benchmarks[number](5 + argc));
    return 0;
}
