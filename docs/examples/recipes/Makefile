CPPFLAGS = -Iinclude
CFLAGS = -O2 -g
CXXFLAGS = -O2 -g -std=c++17

bench/suite: LDLIBS = -lbenchmark -pthread
