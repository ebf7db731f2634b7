#include "relay.h"

#include "support/support.h"

#include <core/format.h>
#include <stdio.h>

/* The seed, the rounds, the update of the save, the program and the save. */
#define GAME_TYPE "(tiiayay)"

struct Relay {
    GVariantBuilder games;
    GString *expected; /* A line for each. */
    guint count;
};

static void
sum_up(GString *lines, uint64_t seed, const GString *transcript)
{
    g_string_append_printf(lines, "Seed %" G_GUINT64_FORMAT ": %zu bytes, %08x\n", seed,
                           transcript->len,
                           bw_crc32((const uint8_t *)transcript->str, transcript->len));
}

Relay *
relay_new(void)
{
    Relay *relay = g_new0(Relay, 1);

    g_variant_builder_init(&relay->games, G_VARIANT_TYPE("a" GAME_TYPE));
    relay->expected = g_string_new(NULL);
    return relay;
}

guint
relay_count(const Relay *relay)
{
    return relay->count;
}

void
relay_add(Relay *relay, uint64_t seed, int rounds, const Subject *vm, GBytes *bytecode,
          const GString *transcript)
{
    g_variant_builder_add(&relay->games, "(tii@ay@ay)", (guint64)seed, rounds, vm->save_at,
                          g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, bytecode, TRUE),
                          g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, vm->save, TRUE));
    sum_up(relay->expected, seed, transcript);
    relay->count++;
}

void
relay_finish(Relay *relay)
{
    g_autoptr(BwScratch) scratch = bw_scratch_new();
    g_autoptr(GVariant) games = g_variant_ref_sink(g_variant_builder_end(&relay->games));
    g_autofree char *self = bw_test_build_path("tests/reference/test-reference");

    bw_scratch_write_bytes(scratch, "games", g_variant_get_data(games), g_variant_get_size(games));

    g_autoptr(BwOutcome) outcome =
        bw_test_spawn(scratch, (const char *const[]){ self, RELAY_OPTION, NULL });
    g_auto(GStrv) actual = g_strsplit(outcome->out, "\n", -1);
    g_auto(GStrv) expected = g_strsplit(relay->expected->str, "\n", -1);
    bw_assert_status(outcome, 0);
    for (guint i = 0; i < relay->count; i++)
        g_assert_cmpstr(actual[i], ==, expected[i]);
    g_string_free(relay->expected, TRUE);
    g_free(relay);
}

int
relay_resume(void)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new("games", FALSE, NULL);
    g_autoptr(GBytes) bytes = g_mapped_file_get_bytes(file);
    g_autoptr(GVariant) games =
        g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE("a" GAME_TYPE), bytes, TRUE));
    g_autoptr(GString) transcript = g_string_new(NULL), lines = g_string_new(NULL);

    for (gsize i = 0; i < g_variant_n_children(games); i++) {
        g_autoptr(GVariant) bytecode = NULL, save = NULL;
        Subject vm = { 0 };
        guint64 seed;
        int rounds;

        g_variant_get_child(games, i, "(tii@ay@ay)", &seed, &rounds, &vm.save_at, &bytecode, &save);
        g_assert_cmpint(bw_program_load(g_variant_get_data(bytecode), g_variant_get_size(bytecode),
                                        NULL, &vm.program, NULL),
                        ==, BW_OK);
        vm.save = g_variant_get_data_as_bytes(save);
        game_play(&subject, &vm, generate_program(seed), seed, rounds, transcript);
        g_assert_cmpuint(vm.moves, ==, 1);
        sum_up(lines, seed, transcript);
        g_bytes_unref(vm.save);
        bw_program_release(vm.program);
        arena_clear();
    }
    return fputs(lines->str, stdout) < 0;
}
