#include "counters/formula.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define MOST_DEPTH 32

struct parser {
    const char *at;
    const char *fault;
    int depth;
    struct pw_arena *arena; /* for collecting names; or NULL, and there are values */
    struct pw_strings names;
    const double *values;
};

static double sum(struct parser *parser);

static bool accept(struct parser *parser, char sign)
{
    parser->at += strspn(parser->at, " \t");
    if (parser->fault || *parser->at != sign)
        return false;
    parser->at += sign != '\0';
    return true;
}

static double refuse(struct parser *parser)
{
    parser->fault = parser->fault ? parser->fault : parser->at;
    return NAN;
}

static double name(struct parser *parser)
{
    const char *start = parser->at;
    while (isalnum((unsigned char)*parser->at) || *parser->at == '_')
        parser->at++;
    size_t length = (size_t)(parser->at - start);
    if (parser->arena)
        pw_strings_add_once(parser->arena, &parser->names,
                            pw_arena_slice(parser->arena, start, length));
    for (size_t i = 0; parser->values && i < parser->names.count; i++)
        if (strncmp(parser->names.items[i], start, length) == 0 && !parser->names.items[i][length])
            return parser->values[i];
    return NAN;
}

static double factor(struct parser *parser)
{
    double sign = 1;
    while (accept(parser, '-'))
        sign = -sign;
    if (parser->depth < MOST_DEPTH && accept(parser, '(')) {
        parser->depth++;
        double value = sum(parser);
        parser->depth--;
        return accept(parser, ')') ? sign * value : refuse(parser);
    }
    if (isalpha((unsigned char)*parser->at) || *parser->at == '_')
        return sign * name(parser);
    if (!isdigit((unsigned char)*parser->at))
        return refuse(parser);
    char *end = NULL;
    double value = strtod(parser->at, &end);
    parser->at = end;
    return sign * value;
}

static double product(struct parser *parser)
{
    for (double value = factor(parser);;) {
        if (accept(parser, '*')) {
            value *= factor(parser);
        } else if (accept(parser, '/')) {
            double divisor = factor(parser);
            value = divisor != 0 ? value / divisor : NAN;
        } else {
            return value;
        }
    }
}

static double sum(struct parser *parser)
{
    for (double value = product(parser);;) {
        if (accept(parser, '+'))
            value += product(parser);
        else if (accept(parser, '-'))
            value -= product(parser);
        else
            return value;
    }
}

const char *pw_formula_names(struct pw_arena *arena, struct pw_strings *out, const char *formula)
{
    struct parser parser = {.at = formula, .arena = arena};
    sum(&parser);
    if (!accept(&parser, '\0'))
        refuse(&parser);
    *out = parser.names;
    return parser.fault;
}

double pw_formula_evaluate(const char *formula, const struct pw_strings *names,
                           const double *values)
{
    return sum(&(struct parser){.at = formula, .names = *names, .values = values});
}
