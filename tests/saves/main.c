/* Saves of whole games. With `-m thorough`, the random tests run far longer. */
#include "game.h"

/* The job is "moba", or a seed, the number of updates and whether to trace. */
static int
resume(const char *job)
{
    g_auto(GStrv) words = g_strsplit(job, " ", -1);

    if (g_strv_length(words) == 3)
        resume_sample((guint32)g_ascii_strtoull(words[0], NULL, 10),
                      (guint)g_ascii_strtoull(words[1], NULL, 10), g_str_equal(words[2], "1"));
#ifdef BW_HAVE_LUA
    else
        resume_moba();
#endif
    return 0;
}

int
main(int argc, char **argv)
{
    if (argc == 3 && g_str_equal(argv[1], "--resume"))
        return resume(argv[2]);
    g_test_init(&argc, &argv, NULL);
    add_inn_tests();
    add_rename_tests();
    add_patch_tests();
    add_hot_reload_tests();
    add_damage_tests();
    add_sample_tests();
#ifdef BW_HAVE_LUA
    add_moba_tests();
#endif
    return g_test_run();
}
