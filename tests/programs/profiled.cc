// Spends its time under C++ names of several kinds.
#include <ctime>
#include <vector>

namespace
{
__attribute__((always_inline)) inline void churn()
{
    for (std::clock_t end = std::clock() + CLOCKS_PER_SEC / 10; std::clock() < end;)
        for (unsigned step = 0; step < 200000; step++)
            __asm__ __volatile__("" : "+r"(step));
}
} // namespace

namespace geometry
{
struct Mesh {
    __attribute__((noinline)) void operator()(const std::vector<int> &cells) const
    {
        churn();
        __asm__ __volatile__("" : : "r"(cells.data()));
    }
};

template <typename Shape> __attribute__((noinline)) unsigned long refine(const Shape &shape)
{
    const std::vector<int> cells(3);
    shape(cells);
    return cells.size();
}
} // namespace geometry

int main()
{
    return geometry::refine(geometry::Mesh()) == 3 ? 0 : 1;
}
