/* `run --watch`, `--save` and `--load`. */
#include "run/reload/file-watch.h"
#include "suites.h"

#include <gio/gio.h>
#include <glib/gstdio.h>
#include <signal.h>

#define WALKER(declarations, steps)                                                                \
    SOURCE("<action name='Walk'/>" declarations "\n"                                               \
           "<tree name='T'><Sequence _id='s' _label='Day'>\n" steps "</Sequence></tree>\n")
#define WALK "<Walk _id='w'/>"
#define SAY(text) "<Log _id='l' text='" text "'/><Wait _id='r' seconds='999'/>"

typedef struct {
    BwScratch *scratch;
    GSubprocess *process;
    GDataInputStream *output; /* With standard error. */
    GString *passed;          /* All that the latest wait has read. */
} Watcher;

/* Reads up to the line that has `text`, or with NULL to the end. The run's --ticks end a vain wait.
 */
static const char *
wait_for(Watcher *watcher, const char *text)
{
    g_string_truncate(watcher->passed, 0);
    while (!text || !strstr(watcher->passed->str, text)) {
        g_autofree char *line = g_data_input_stream_read_line(watcher->output, NULL, NULL, NULL);

        if (!line)
            break;
        g_test_message("%s", line);
        g_string_append_printf(watcher->passed, "%s\n", line);
    }
    bw_assert_contains(watcher->passed->str, text ? text : "");
    return watcher->passed->str;
}

static Watcher
watch(BwScratch *scratch, const char *arguments)
{
    g_autoptr(GSubprocessLauncher) launcher =
        g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_MERGE);
    g_autofree char *line =
        g_strconcat("brickwork run --watch --dt 0.02 --ticks 3000 ", arguments, NULL);
    g_auto(GStrv) argv = g_strsplit(line, " ", -1);
    Watcher watcher = { .scratch = scratch, .passed = g_string_new(NULL) };

    g_free(argv[0]);
    argv[0] = bw_test_build_path("compiler/brickwork");
    g_subprocess_launcher_set_cwd(launcher, bw_scratch_path(scratch, "."));
    watcher.process = g_subprocess_launcher_spawnv(launcher, (const char *const *)argv, NULL);
    g_assert_nonnull(watcher.process);
    watcher.output = g_data_input_stream_new(g_subprocess_get_stdout_pipe(watcher.process));
    wait_for(&watcher, "Ctrl-C");
    return watcher;
}

/* By a rename, or on a slow machine the run would answer to half of the file. */
static const char *
save(Watcher *watcher, const char *name, const char *text, const char *answer)
{
    g_autofree char *draft = g_strconcat(name, ".new", NULL);

    g_assert_cmpint(g_rename(bw_scratch_write(watcher->scratch, draft, text),
                             bw_scratch_path(watcher->scratch, name)),
                    ==, 0);
    return wait_for(watcher, answer);
}

static void
interrupt(Watcher *watcher, const char *summary)
{
    g_subprocess_send_signal(watcher->process, SIGINT);
    bw_assert_contains(wait_for(watcher, NULL), summary);
    g_assert_true(g_subprocess_wait_check(watcher->process, NULL, NULL));
    g_object_unref(watcher->output);
    g_object_unref(watcher->process);
    g_string_free(watcher->passed, TRUE);
}

static void
test_edits(void)
{
    g_autoptr(BwScratch) scratch = bw_scratch_new();
    const char *path = bw_scratch_write(
        scratch, "ai/a.xml",
        WALKER("<var name='n' type='int' scope='world'/>", "<Log _id='g' text='go {n}'/>" WALK));
    Watcher watcher = watch(scratch, "ai/a.xml --agents 3 --mock Walk=running --save a.save");

    wait_for(&watcher, "agent 2] go 0");
    bw_assert_contains(save(&watcher, "ai/a.xml", WALKER("", "<Wlak/>"), "Not reloaded"),
                       "ai/a.xml:4:1: error: ");

    /* The mock still holds, and the new node gets one. */
    const char *told = save(&watcher, "ai/a.xml",
                            WALKER("<action name='Wave'/>", "<Wave _id='v'/><Log _id='g' "
                                                            "text='waved'/><Walk _id='x'/>"
                                                            "<Log _id='l' text='never'/>"),
                            "agent 2] waved");
    bw_assert_contains(told, "Reloaded\n"
                             "ai/a.xml:4: halted: Walk in T (3 agents)\n"
                             "ai/a.xml:3: restarted: Sequence “Day” in T (3 agents)\n"
                             "ai/a.xml:2: dropped: variable “n”\n");

    /* As editors save that keep the old file as a backup, and write the new one in place. */
    g_assert_cmpint(g_rename(path, bw_scratch_path(scratch, "ai/a.xml~")), ==, 0);
    FILE *file = fopen(path, "w");
    g_assert_cmpint(
        fputs(SOURCE("<tree name='U'><Sequence>" SAY("new") "</Sequence></tree>"), file), >=, 0);
    g_assert_cmpint(fclose(file), ==, 0);
    told = wait_for(&watcher, "agent 2] new");
    bw_assert_contains(told, "ai/a.xml:3: stopped: tree “T” (3 agents)\n");
    bw_assert_contains(told, "Started the tree “U”");
    bw_assert_lacks(told, "never");
    interrupt(&watcher, "s): 3 running\n");
    g_assert_nonnull(bw_scratch_read(scratch, "a.save", NULL));
}

#define LIBRARY(tree) "<brickwork format='1' library='true'>" tree "</brickwork>"
#define GREET(id, text)                                                                            \
    "<tree name='Greet'><Sequence _id='g'><Log _id='l' text='" text "'/><Wait _id='" id            \
    "' seconds='999'/></Sequence></tree>"

static void
test_imports(void)
{
    g_autoptr(BwScratch) scratch = bw_scratch_new();

    bw_scratch_write(scratch, "lib/one.xml", LIBRARY(GREET("1", "one")));
    bw_scratch_write(scratch, "a.xml", WALKER("<import href='lib/one.xml'/>", "<Greet _id='c'/>"));

    Watcher watcher = watch(scratch, "a.xml --trace");
    wait_for(&watcher, "one");
    bw_assert_contains(save(&watcher, "lib/one.xml", LIBRARY(GREET("2", "two")), "two"),
                       "lib/one.xml:1: halted: Wait in Greet\n");
    save(&watcher, "a.xml", WALKER("<import href='new/more.xml'/>", "<Greet _id='c'/>"),
         "Not reloaded");
    save(&watcher, "new/more.xml", "<brickwork", "Not reloaded");
    save(&watcher, "new/more.xml", LIBRARY(GREET("3", "three")), "three");
    save(&watcher, "a.xml", "<brick format='1' layer='mission'/>", "has become a brick");
    interrupt(&watcher, "s): running\n");
}

#ifdef BW_HAVE_LUA
#define COUNTER(test, text)                                                                        \
    "return { Count = function(self) self.n = self.n + 1\n"                                        \
    "if " test " then print('" text "') end return 'running' end }"

static void
test_scripts(void)
{
    g_autoptr(BwScratch) scratch = bw_scratch_new();

    bw_scratch_write(scratch, "a.lua", COUNTER("self.n == 1", "first"));
    bw_scratch_write(
        scratch, "a.xml",
        WALKER("<action name='Count' lua='a.lua'><state name='n' type='int'/></action>",
               "<Count _id='c'/>" SAY("mocked")));

    Watcher watcher = watch(scratch, "a.xml");
    wait_for(&watcher, "first");
    bw_assert_contains(save(&watcher, "a.lua", "return {", "Not reloaded"), "a.lua:1");
    save(&watcher, "a.lua", COUNTER("self.n == 1 then print('anew') elseif true", "kept"), "kept");
    bw_assert_lacks(watcher.passed->str, "anew");

    /* An edit that is refused takes no script away. */
    save(
        &watcher, "a.xml",
        WALKER("<action name='Count'/><action name='Other' lua='absent.lua'/>", "<Count _id='c'/>"),
        "Not reloaded");
    wait_for(&watcher, "kept");
    save(&watcher, "a.xml", WALKER("<action name='Count'/>", "<Count _id='c'/>" SAY("mocked")),
         "mocked");
    interrupt(&watcher, "s): running\n");
}
#endif

static void
test_bricks(void)
{
    g_autoptr(BwScratch) scratch = bw_scratch_new();

    bw_scratch_write(
        scratch, "base.brick.xml",
        "<brick format='1' layer='location'>" GREET("1", "hi") "<entity id='ann' "
                                                               "tree='Greet'/></brick>");
    bw_scratch_write(scratch, "main.brick.xml",
                     "<brick format='1' layer='mission'><uses href='base.brick.xml'/></brick>");

    Watcher watcher = watch(scratch, "main.brick.xml");
    wait_for(&watcher, "ann] hi");
    bw_assert_contains(
        save(&watcher, "base.brick.xml",
             "<brick format='1' layer='location'>" GREET("1", "hi") "<entity id='bob' "
                                                                    "tree='Greet'/></brick>",
             "bob] hi"),
        "main.brick.xml: dropped: entity “ann”\n");
    interrupt(&watcher, "s): 1 entity, 1 agent\n");
}

static void
note_change(gpointer changed)
{
    *(gboolean *)changed = TRUE;
}

/* A save just after the read can have a stamp from before it. */
static void
test_saved_while_read(void)
{
    g_autoptr(BwScratch) scratch = bw_scratch_new();
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    gboolean changed = FALSE;
    BwFileWatch *files = bw_file_watch_new(note_change, &changed);
    GStatBuf status;

    g_ptr_array_add(paths, (gpointer)bw_scratch_write(scratch, "a.xml", "saved"));
    g_assert_cmpint(g_stat(paths->pdata[0], &status), ==, 0);
    bw_file_watch_set_paths(files, paths,
                            status.st_ctim.tv_sec * G_USEC_PER_SEC + status.st_ctim.tv_nsec / 1000 +
                                3000);
    for (int looks = 0; looks < 10 && !changed; looks++)
        g_main_context_iteration(NULL, TRUE);
    g_assert_true(changed);
    bw_file_watch_free(files);
}

/* ---- Saves ---- */

#define run(scratch, ...) bw_test_command(scratch, "run", "a.xml", __VA_ARGS__, NULL)
#define DICE(mood, wait)                                                                           \
    WALKER("<enum name='Mood' values='calm " mood "'/><var name='mood' type='Mood'/>",             \
           "<Script _id='m' code='mood = " mood "'/><Log _id='l' text='{random()} {mood}'/>"       \
           "<Wait _id='" wait "' seconds='0.7'/>")

static void
test_a_load_goes_on(void)
{
    g_autoptr(BwScratch) scratch = bw_scratch_new();
    bw_scratch_write(scratch, "a.xml", DICE("sad", "1"));
    g_autoptr(BwOutcome) whole = run(scratch, "--agents", "2", "--seed", "7", "--ticks", "30");
    g_autoptr(BwOutcome) first =
        run(scratch, "--agents", "2", "--seed", "7", "--ticks", "11", "--save", "s");
    g_autoptr(BwOutcome) second = run(scratch, "--ticks", "19", "--load", "s");

    bw_assert_status(second, 0);
    g_assert_true(g_str_has_prefix(second->out, "[1.1 s] Loaded s\n"));
    bw_assert_contains(second->out, "T after 19 ticks (3 s): 2 running\n");
    *strstr(whole->out, "T after") = *strstr(first->out, "T after") = '\0';
    *strstr(second->out, "T after") = '\0';

    g_autofree char *joined = g_strconcat(first->out, strchr(second->out, '\n') + 1, NULL);
    g_assert_cmpstr(joined, ==, whole->out);

    bw_scratch_write(scratch, "a.xml", DICE("glad", "2"));
    g_autoptr(BwOutcome) patched = run(scratch, "--ticks", "1", "--load", "s");
    bw_assert_status(patched, 0);
    bw_assert_contains(patched->out, "a.xml:4: halted: Wait in T (2 agents)\n"
                                     "a.xml:3: restarted: Sequence “Day” in T (2 agents)\n"
                                     "a.xml:2: reset: variable “mood” (2 agents)\n");
}

static void
test_refusals(void)
{
    g_autoptr(BwScratch) scratch = bw_scratch_new();
    bw_scratch_write(scratch, "a.xml", WALKER("", WALK));
    bw_scratch_write(scratch, "empty", "");
    const struct {
        const char *option, *value;
        int status;
        const char *error;
    } cases[] = {
        { "--load", "none", 1, "none: error: There is no such file" },
        { "--load", "a.xml", 1, "a.xml: error: " },
        { "--load", "empty", 1, "empty: error: " },
        { "--save", "a.xml", 1, "would overwrite the input" },
        { "--save", "no/folder", 1, "no/folder" },
        { "--save", "-", 2, "needs a file" },
        { "--watch", "--dt=0", 2, "above 0" },
    };

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(BwOutcome) outcome = run(scratch, cases[i].option, cases[i].value);

        bw_assert_status(outcome, cases[i].status);
        bw_assert_contains(outcome->err, cases[i].error);
    }
    g_assert_cmpstr(bw_scratch_read(scratch, "a.xml", NULL), ==, WALKER("", WALK));

    g_autoptr(BwOutcome) counted = run(scratch, "--watch", "--ticks", "3", "--dt", "0.01");
    bw_assert_contains(counted->out, "T after 3 ticks");
}

void
add_watch_tests(void)
{
    g_test_add_func("/watch/edits", test_edits);
    g_test_add_func("/watch/imports", test_imports);
#ifdef BW_HAVE_LUA
    g_test_add_func("/watch/scripts", test_scripts);
#endif
    g_test_add_func("/watch/bricks", test_bricks);
    g_test_add_func("/watch/saved-while-read", test_saved_while_read);
    g_test_add_func("/saves/a-load-goes-on", test_a_load_goes_on);
    g_test_add_func("/saves/refusals", test_refusals);
}
