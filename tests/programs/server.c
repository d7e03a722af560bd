/* An HTTP server on $PORT for one connection at a time. Its argument makes it misbehave. */
#include <netinet/in.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "work.h"

static void answer(int connection, const char *mode)
{
    static int served;
    char request[4096];
    while (read(connection, request, sizeof request) > 0) {
        PW_REGION("request");
        pw_tag_push("endpoint", "/work");
        PW_KEEP(work(UINT64_C(100000) * FACTOR));
        pw_tag_pop();
        if (strcmp(mode, "dies") == 0 && ++served == 20)
            abort();
        const char *reply = strcmp(mode, "errs") == 0
                                ? "HTTP/1.1 503 Busy\r\nContent-Length: 0\r\n\r\n"
                                : "HTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\n";
        send(connection, reply, strlen(reply), MSG_NOSIGNAL);
    }
    close(connection);
}

int main(int argc, char **argv)
{
    const char *mode = argc > 1 ? argv[1] : "";
    const char *port = getenv("PORT");
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons((uint16_t)strtol(port ? port : "0", NULL, 10)),
                                  .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    if (strcmp(mode, "daemon") == 0 && (daemon(1, 1) != 0 || signal(SIGTERM, SIG_IGN) == SIG_ERR))
        return 1;
    int listener = socket(AF_INET, SOCK_STREAM, 0);
    if (bind(listener, (struct sockaddr *)&address, sizeof address) != 0 ||
        listen(listener, 8) != 0)
        return 1;
    for (;;)
        answer(accept(listener, NULL, NULL), mode);
}
