#include "parts.h"

namespace
{

struct Shape {
    virtual long area(long n) const = 0;
};

struct Square : Shape {
    APART long area(long n) const override
    {
        return n * n * 15; /* @area */
    }
};

template <int Kind> struct Fault {
};

APART void fail()
{
    throw Fault<1>();
}

void (*volatile failure)() = fail;

} // namespace

APART long use_virtual(long n)
{
    const Square square;
    const Shape *volatile shape = &square;
    return shape->area(n);
}

APART long use_handler(long n)
{
    try {
        failure();
    } catch (const Fault<1> &) { /* @use_handler */
        return n;
    } catch (...) {
        return -n;
    }
    return 0;
}
