/* What the link to a debugger costs a game, and how the debugger keeps up, on the guard workload.
 */
#include "bench.h"
#include "debug/remote/protocol.h"
#include "debug/session.h"

#include <brickwork/record.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

/* At 60 Hz a recorder makes a keyframe once in so many. */
#define FRAMES 300
#define FRAMES_IN_A_ROW 10
#define ROUNDS 5
#define TOKEN "bench"

typedef enum {
    ALONE,
    LISTENING,
    RECORDING,
    ATTACHED,
    BREAKPOINT,
    MODE_COUNT
} Mode;

static const char *const mode_names[MODE_COUNT] = { "alone", "listening", "recording", "attached",
                                                    "with a breakpoint" };
static const Workload guard = { .name = "guard", .agents = 10000, .active = 10000, .warm_up = 20 };

typedef struct {
    void *state;
    bw_recorder *recorder;
    bw_remote *remote;
    GSocket *tool;
    size_t received;
} Game;

const char *
bench_path(Tree tree G_GNUC_UNUSED)
{
    return BENCH_FOLDER "/guard.xml";
}

void
bench_fail(const char *what, const char *why)
{
    (void)fprintf(stderr, "bench-remote: %s: %s\n", what, why);
    exit(1);
}

static double
cpu_microseconds(void)
{
    struct timespec now;

    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

static void
drain(Game *game)
{
    static char bytes[1 << 20];

    for (gssize got; game->tool && (got = g_socket_receive_with_blocking(
                                        game->tool, bytes, sizeof bytes, FALSE, NULL, NULL)) > 0;)
        game->received += (size_t)got;
}

static void
attach(Game *game, gboolean with_breakpoint)
{
    /* On the start of a node that there is not, so that each start is compared. */
    static const char breakpoint[] = "\4\0\0\0\30\0\0\0\1\0\0\0\1\0\0\0\0\0\0\0\0\0\0\0Guard\0\0";
    char said[BW_HELLO_SIZE + sizeof breakpoint] = BW_REMOTE_MAGIC "\1\0\0\0" TOKEN;
    g_autoptr(GSocketAddress) address =
        g_inet_socket_address_new_from_string("127.0.0.1", bw_remote_get_port(game->remote));

    memcpy(said + BW_HELLO_SIZE, breakpoint, sizeof breakpoint);
    game->tool = g_socket_new(G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_STREAM, 0, NULL);
    if (!g_socket_connect(game->tool, address, NULL, NULL) ||
        g_socket_send(game->tool, said, with_breakpoint ? sizeof said : BW_HELLO_SIZE, NULL, NULL) <
            0)
        bench_fail("tool", "cannot connect");
    for (int i = 0; i < 100; i++) {
        bw_remote_poll(game->remote);
        drain(game);
    }
    game->received = 0;
}

static Game
start(Mode mode)
{
    const bw_remote_def def = BW_REMOTE_DEF(.token = TOKEN);
    bw_recorder_def recording = BW_RECORDER_DEF_DEFAULT;
    Game game = { .state = bench_vm.create(&guard) };
    bw_world *world = bench_vm_world(game.state);

    bench_vm.advance(game.state, guard.warm_up);
    /* The workload's frames are whole seconds. */
    recording.keyframe_seconds = FRAMES;
    if ((mode >= RECORDING && bw_recorder_create(world, &recording, &game.recorder) != BW_OK) ||
        (mode != ALONE && mode != RECORDING &&
         (bw_remote_create(world, &def, &game.remote) != BW_OK ||
          bw_remote_listen(game.remote, NULL, 0) != BW_OK)))
        bench_fail(mode_names[mode], bw_world_error(world));
    if (mode >= ATTACHED)
        attach(&game, mode == BREAKPOINT);
    return game;
}

static void
finish(Game *game)
{
    if (game->tool && !bw_remote_is_attached(game->remote))
        bench_fail("tool", "is not attached");
    g_clear_object(&game->tool);
    bw_remote_destroy(game->remote);
    bw_recorder_destroy(game->recorder);
    bench_vm.destroy(game->state);
}

static void
time_frame(Game *game, double *best)
{
    const double began = cpu_microseconds();

    if (bw_remote_poll(game->remote))
        bench_fail("game", "is held");
    bench_vm.advance(game->state, 1);

    const double took = cpu_microseconds() - began;
    *best = *best > 0 ? MIN(*best, took) : took;
    drain(game);
}

/* Gives the bytes that the tool got. */
static size_t
run_round(double best[MODE_COUNT][FRAMES])
{
    Game games[MODE_COUNT];

    for (Mode mode = 0; mode < MODE_COUNT; mode++)
        games[mode] = start(mode);
    for (int first = 0; first < FRAMES; first += FRAMES_IN_A_ROW) {
        for (Mode mode = 0; mode < MODE_COUNT; mode++) {
            for (int frame = first; frame < first + FRAMES_IN_A_ROW; frame++)
                time_frame(&games[mode], &best[mode][frame]);
        }
    }

    const uint32_t checksum = bench_vm.checksum(games[ALONE].state);
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        if (bench_vm.checksum(games[mode].state) != checksum)
            bench_fail(mode_names[mode], "the game takes another course");
        finish(&games[mode]);
    }
    return games[ATTACHED].received;
}

/* The difference of two frames is near the noise, so the poll is also timed by itself. */
static double
time_poll(void)
{
    const bw_remote_def def = BW_REMOTE_DEF(.token = TOKEN);
    double best = G_MAXDOUBLE;
    bw_remote *remote;
    bw_world *world;

    if (bw_world_create(NULL, &world) != BW_OK || bw_remote_create(world, &def, &remote) != BW_OK ||
        bw_remote_listen(remote, NULL, 0) != BW_OK)
        bench_fail("poll", "cannot listen");
    for (int round = 0; round < ROUNDS; round++) {
        const double began = cpu_microseconds();

        for (int frame = 0; frame < 10000; frame++)
            bw_remote_poll(remote);
        best = MIN(best, (cpu_microseconds() - began) / 10000);
    }
    bw_remote_destroy(remote);
    bw_world_destroy(world);
    return best;
}

/* The game plays at 60 Hz, and a session has the rest of this thread's time. */
static void
follow(void)
{
    Game game = start(RECORDING);
    g_autoptr(BwDebugSession) session =
        bw_debug_session_new_for_world(bench_vm_world(game.state), NULL);
    const double began = cpu_microseconds();
    double longest = 0;
    guint32 lag = 0;

    for (guint32 frame = 1; frame <= FRAMES + 30; frame++) {
        bw_debug_session_poll(session);
        bench_vm.advance(game.state, 1);
        for (double now; (now = cpu_microseconds()) - began < frame * 1e6 / 60;) {
            g_main_context_iteration(NULL, FALSE);
            longest = MAX(longest, cpu_microseconds() - now);
        }
        lag = MAX(lag, frame - bw_debug_session_get_cursor(session).frame);
    }
    if (bw_debug_session_get_error(session))
        bench_fail("session", bw_debug_session_get_error(session));
    printf("A session that follows: %.1f ms for its longest turn, %u frames behind at most\n",
           longest / 1e3, lag);
    bw_debug_session_close(session);
    finish(&game);
}

int
main(void)
{
    static double best[MODE_COUNT][FRAMES];
    double means[MODE_COUNT] = { 0 };
    size_t received = 0;

    for (int round = 0; round < ROUNDS; round++)
        received = run_round(best);
    printf("%u agents, microseconds a frame:  mean   worst\n", guard.agents);
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        double worst = 0;

        for (int frame = 0; frame < FRAMES; frame++) {
            means[mode] += best[mode][frame] / FRAMES;
            worst = MAX(worst, best[mode][frame]);
        }
        printf("  %-28s %8.1f %7.0f  %+7.1f%%\n", mode_names[mode], means[mode], worst,
               (means[mode] / means[ALONE] - 1) * 100);
    }
    printf("The tool gets %zu bytes a frame\n", received / FRAMES);
    printf("A poll by itself, listening: %.2f microseconds\n", time_poll());
    follow();
    return 0;
}
