# An ordinary build, which knows nothing of layouts.
CFLAGS = -O2 -fopenmp -Wall -Wextra -Werror
CXXFLAGS = $(CFLAGS) -std=c++17
COMMON = support.o kernels.o stalls.o

for_perfward: $(COMMON) libraries.o for_perfward.o
	$(CC) $(CFLAGS) $^ -o $@ -l:liblz4.a -l:libz.a $$(pkg-config --libs perfward)

for_perfward.o: for_perfward.c
	$(CC) $(CFLAGS) $$(pkg-config --cflags perfward) -c $<

for_google: $(COMMON) for_google.o
	$(CXX) $(CXXFLAGS) $^ -o $@ -lbenchmark

for_commands: $(COMMON) for_commands.o
	$(CC) $(CFLAGS) $^ -o $@

$(COMMON): edit.h

markers: markers.c
	$(CC) $(CFLAGS) $< -o $@ -lpapi $$(pkg-config --cflags --libs perfward)
