/* All that the VM knows of sockets, for POSIX and for Winsock. */
#if !defined(_WIN32) && !defined(_DEFAULT_SOURCE)
#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier) */
#endif

#if defined(_WIN32)
#include <winsock2.h>
#include <ws2tcpip.h>
#else
#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>
#endif

#include "debug/remote/private.h"

#define BACKLOG 64
#define SECONDS_PER_PROBE 5
#define MOST_PROBES 5
#define MOST_AT_ONCE (1 << 30) /* Winsock counts in ints. */

#if defined(_WIN32)
typedef SOCKET native_socket;
typedef int native_size;
#define LAST_ERROR WSAGetLastError()
#define ERROR_IN_USE WSAEADDRINUSE
#define PORT_OPTION SO_EXCLUSIVEADDRUSE
#else
typedef int native_socket;
typedef size_t native_size;
#define LAST_ERROR errno
#define ERROR_IN_USE EADDRINUSE
#define PORT_OPTION SO_REUSEADDR /* A game that starts again gets its port at once. */
#endif

/* Writing to a peer that has gone must not raise SIGPIPE. */
#if defined(MSG_NOSIGNAL)
#define SEND_FLAGS MSG_NOSIGNAL
#else
#define SEND_FLAGS 0
#endif

typedef union {
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
} socket_address;

#if defined(_WIN32)

static bool
start_sockets(void)
{
    WSADATA data;

    return WSAStartup(MAKEWORD(2, 2), &data) == 0;
}

static void
stop_sockets(void)
{
    WSACleanup();
}

static bool
would_block(void)
{
    return WSAGetLastError() == WSAEWOULDBLOCK;
}

static bool
prepare(native_socket socket)
{
    u_long on = 1;

    SetHandleInformation((HANDLE)socket, HANDLE_FLAG_INHERIT, 0);
    return ioctlsocket(socket, FIONBIO, &on) == 0;
}

void
bw_socket_close(bw_socket socket)
{
    closesocket((native_socket)socket);
}

void
bw_socket_wait(bw_socket socket, bool writing, int milliseconds)
{
    WSAPOLLFD wanted = { (native_socket)socket, (SHORT)(POLLIN | (writing ? POLLOUT : 0)), 0 };

    if (socket == BW_NO_SOCKET)
        Sleep((DWORD)milliseconds);
    else
        WSAPoll(&wanted, 1, milliseconds);
}

#else

static bool
start_sockets(void)
{
    return true;
}

static void
stop_sockets(void)
{
}

static bool
would_block(void)
{
    return errno == EAGAIN || errno == EWOULDBLOCK || errno == EINTR;
}

static bool
prepare(native_socket socket)
{
    return fcntl(socket, F_SETFD, FD_CLOEXEC) == 0 && fcntl(socket, F_SETFL, O_NONBLOCK) == 0;
}

void
bw_socket_close(bw_socket socket)
{
    close((native_socket)socket);
}

void
bw_socket_wait(bw_socket socket, bool writing, int milliseconds)
{
    /* poll() passes over a negative descriptor, and then just sleeps. */
    struct pollfd wanted = { (native_socket)socket, (short)(POLLIN | (writing ? POLLOUT : 0)), 0 };

    poll(&wanted, 1, milliseconds);
}

#endif

static void
set_option(native_socket socket, int level, int option, int value)
{
    setsockopt(socket, level, option, (const void *)&value, sizeof value);
}

static void
switch_on(native_socket socket, int level, int option)
{
    set_option(socket, level, option, 1);
}

/* A machine that is switched off closes nothing, and by default would hold the game for hours. */
static void
probe_when_silent(native_socket socket)
{
    switch_on(socket, SOL_SOCKET, SO_KEEPALIVE);
#if defined(TCP_KEEPIDLE) && defined(TCP_KEEPINTVL) && defined(TCP_KEEPCNT)
    set_option(socket, IPPROTO_TCP, TCP_KEEPIDLE, SECONDS_PER_PROBE);
    set_option(socket, IPPROTO_TCP, TCP_KEEPINTVL, SECONDS_PER_PROBE);
    set_option(socket, IPPROTO_TCP, TCP_KEEPCNT, MOST_PROBES);
#endif
}

/* Gives its size, or 0. A name would need a look-up, which can block. */
static socklen_t
parse_address(const char *text, uint16_t port, socket_address *address)
{
    memset(address, 0, sizeof *address);
    if (inet_pton(AF_INET, text, &address->v4.sin_addr) == 1) {
        address->v4.sin_family = AF_INET;
        address->v4.sin_port = htons(port);
        return sizeof address->v4;
    }
    address->v6.sin6_family = AF_INET6;
    address->v6.sin6_port = htons(port);
    return inet_pton(AF_INET6, text, &address->v6.sin6_addr) == 1 ? sizeof address->v6 : 0;
}

static bool
listen_at(native_socket listener, socket_address *address, socklen_t size)
{
    switch_on(listener, SOL_SOCKET, PORT_OPTION);
    return prepare(listener) && bind(listener, &address->any, size) == 0 &&
           listen(listener, BACKLOG) == 0 && getsockname(listener, &address->any, &size) == 0;
}

static bw_result
refuse(const char *address, uint16_t port, int code, bw_error *error)
{
    if (code == ERROR_IN_USE)
        return bw_fail(error, BW_ERROR_BUSY, "Port %u of %s is in use", (unsigned)port, address);
    return bw_fail(error, BW_ERROR_ARGUMENT, "Cannot listen on port %u of %s (system error %d)",
                   (unsigned)port, address, code);
}

bw_result
bw_socket_listen(const char *address, uint16_t *port, bw_socket *out, bw_error *error)
{
    socket_address place;

    if (!start_sockets())
        return refuse(address, *port, LAST_ERROR, error);

    const socklen_t size = parse_address(address, *port, &place);
    const bw_socket listener =
        size ? (bw_socket)socket(place.any.sa_family, SOCK_STREAM, 0) : BW_NO_SOCKET;
    if (listener != BW_NO_SOCKET && listen_at((native_socket)listener, &place, size)) {
        *port = ntohs(place.any.sa_family == AF_INET ? place.v4.sin_port : place.v6.sin6_port);
        *out = listener;
        return BW_OK;
    }

    const int code = LAST_ERROR;
    if (listener != BW_NO_SOCKET)
        bw_socket_close(listener);
    stop_sockets();
    return size ? refuse(address, *port, code, error)
                : bw_fail(error, BW_ERROR_ARGUMENT, "\"%s\" is not a numeric address", address);
}

void
bw_socket_close_listener(bw_socket listener)
{
    bw_socket_close(listener);
    stop_sockets();
}

bw_socket
bw_socket_accept(bw_socket listener)
{
    const native_socket peer = accept((native_socket)listener, NULL, NULL);

    if ((bw_socket)peer == BW_NO_SOCKET)
        return BW_NO_SOCKET;
    if (!prepare(peer)) {
        bw_socket_close((bw_socket)peer);
        return BW_NO_SOCKET;
    }
    switch_on(peer, IPPROTO_TCP, TCP_NODELAY);
    probe_when_silent(peer);
#if defined(SO_NOSIGPIPE)
    switch_on(peer, SOL_SOCKET, SO_NOSIGPIPE);
#endif
    return (bw_socket)peer;
}

static native_size
at_once(size_t size)
{
    return (native_size)(size < MOST_AT_ONCE ? size : MOST_AT_ONCE);
}

ptrdiff_t
bw_socket_read(bw_socket socket, void *bytes, size_t size)
{
    const ptrdiff_t got = recv((native_socket)socket, bytes, at_once(size), 0);

    if (got > 0)
        return got;
    return got < 0 && would_block() ? 0 : -1;
}

ptrdiff_t
bw_socket_write(bw_socket socket, const void *bytes, size_t size)
{
    const ptrdiff_t sent = send((native_socket)socket, bytes, at_once(size), SEND_FLAGS);

    if (sent >= 0)
        return sent;
    return would_block() ? 0 : -1;
}
