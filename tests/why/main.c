#include "watched.h"

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add_command_tests();
    add_fact_tests();
    add_history_tests();
    add_sentence_tests();
    return g_test_run();
}
