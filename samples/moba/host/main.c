#include "arena.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] =
    "Usage: moba [--tutorial] [--seed N] [--map] [--games N]\n"
    "       moba [--tutorial] [--seed N] [--map] [--record FILE] [--debug PORT]\n"
    "  --tutorial     Play the tutorial instead of a match.\n"
    "  --seed N       The same seed gives the same game.\n"
    "  --map          Draw the field every ten seconds.\n"
    "  --games N      Play that many seeds, and print only how each ends.\n"
    "  --record FILE  Write a recording, for the debugger and for `brickwork replay`.\n"
    "  --debug PORT   Play in real time, and let the debugger attach. 0 picks a port.\n"
    "With --debug:\n"
    "  --token TEXT   What the debugger must know. By default, $BRICKWORK_TOKEN.\n"
    "  --wait         Start once it has attached.\n"
    "  --speed N      Play N times as fast.\n";

typedef struct {
    char bytes[1 << 18];
    size_t size;
} File;

static bool
read_file(const char *path, File *file)
{
    FILE *stream = fopen(path, "rb");

    if (!stream) {
        perror(path);
        return false;
    }
    file->size = fread(file->bytes, 1, sizeof file->bytes, stream);

    const bool whole = feof(stream);
    fclose(stream);
    if (!whole)
        fprintf(stderr, "%s: The file cannot be read, or is too large.\n", path);
    return whole;
}

static bool
read_number(const char *text, uint64_t *number)
{
    if (!text || !*text || text[strspn(text, "0123456789")] != '\0')
        return false;
    errno = 0;
    *number = strtoull(text, NULL, 10);
    return errno == 0;
}

static bool
read_options(char **argv, Rules *rules, uint64_t *games)
{
    for (bool valid = true; valid;) {
        const char *option = *++argv;

        if (!option)
            return !rules->quiet || !(rules->debug || rules->recording);
        if (strcmp(option, "--tutorial") == 0)
            rules->level = "Tutorial";
        else if (strcmp(option, "--map") == 0)
            rules->map = true;
        else if (strcmp(option, "--seed") == 0)
            valid = read_number(*++argv, &rules->seed);
        else if (strcmp(option, "--games") == 0)
            valid = rules->quiet = read_number(*++argv, games);
        else if (strcmp(option, "--record") == 0)
            valid = (rules->recording = *++argv) != NULL;
        else if (strcmp(option, "--debug") == 0)
            valid = rules->debug = read_number(*++argv, &rules->port) && rules->port <= UINT16_MAX;
        else if (strcmp(option, "--token") == 0)
            valid = (rules->token = *++argv) != NULL;
        else if (strcmp(option, "--wait") == 0)
            rules->wait = true;
        else if (strcmp(option, "--speed") == 0)
            valid = read_number(*++argv, &rules->speed) && rules->speed > 0;
        else
            valid = false;
    }
    return false;
}

int
main(int argc, char **argv)
{
    static File bytecode, script;
    Rules rules = { .level = "Match", .seed = 1, .speed = 1, .token = getenv("BRICKWORK_TOKEN") };
    uint64_t games = 1;
    bw_program *program;
    bw_error error;

    if (argc < 1 || !read_options(argv, &rules, &games)) {
        fputs(usage, stderr);
        return 2;
    }
    if (rules.debug && !rules.token) {
        fputs("--debug needs a token: give --token, or set BRICKWORK_TOKEN.\n", stderr);
        return 2;
    }
    if (!read_file(MOBA_PROGRAM, &bytecode) || !read_file(MOBA_SCRIPT, &script))
        return 1;
    if (bw_program_load(bytecode.bytes, bytecode.size, NULL, &program, &error) != BW_OK) {
        fprintf(stderr, "%s: %s\n", MOBA_PROGRAM, error.text);
        return 1;
    }

    bool fine = true;
    for (uint64_t i = 0; i < games; i++, rules.seed++)
        fine &= play(program, script.bytes, script.size, &rules);
    bw_program_release(program);
    return fine ? 0 : 1;
}
