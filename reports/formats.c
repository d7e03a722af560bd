#include "reports/formats.h"

static const struct pw_format formats[] = {
    {.name = "json", .write = pw_json_report},
    {0},
};

const struct pw_format *pw_formats(void)
{
    return formats;
}
