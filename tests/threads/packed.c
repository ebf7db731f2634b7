/* Plays the programs that `test-threads --write FILE` has compiled, from standard input. This is
   what runs under ThreadSanitizer. */
#include "core/save/stream.h"
#include "crowd.h"

#include <stdio.h>

int
main(void)
{
    static uint8_t bytes[1 << 20];
    uint64_t seed = 0, jobs = 0;

    while (fread(bytes, BW_FORMAT_HEADER_SIZE, 1, stdin) == 1) {
        const size_t size = bw_fetch_word(bytes + 8);
        bw_program *program;
        Outcome outcome;

        if (size > sizeof bytes || size < BW_FORMAT_HEADER_SIZE ||
            fread(bytes + BW_FORMAT_HEADER_SIZE, size - BW_FORMAT_HEADER_SIZE, 1, stdin) != 1 ||
            bw_program_load(bytes, size, NULL, &program, NULL) != BW_OK) {
            (void)fputs("The programs cannot be read\n", stderr);
            return 1;
        }
        if (!crowd_agrees(program, ++seed, &outcome))
            return 1;
        jobs += outcome.jobs;
        bw_program_release(program);
    }
    printf("%llu programs agree in %llu jobs\n", (unsigned long long)seed,
           (unsigned long long)jobs);
    return jobs == 0;
}
