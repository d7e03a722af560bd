/* unrelated.h - a function and a variable of a given size, which nothing uses. */
#ifndef ACCURACY_UNRELATED_H
#define ACCURACY_UNRELATED_H

#define UNRELATED(name, bytes)                                                                     \
    char name##_data[bytes];                                                                       \
    void name(void);                                                                               \
    void name(void)                                                                                \
    {                                                                                              \
        __asm__ __volatile__(".skip %c0" : : "i"(bytes));                                          \
    }

#endif
