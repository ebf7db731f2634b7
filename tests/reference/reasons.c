#include "interpreter.h"

#include <string.h>

enum {
    MOST_READINGS = 12,
    LONGEST_TEXT = 100
};

const char *const ground_names[GROUND_COUNT] = {
#define BW_REASON(name) #name,
#include "debug/reasons.def"
#undef BW_REASON
};

/* What has become of one node in this frame. */
typedef struct {
    const char *outcome; /* NULL if it has done nothing. */
    Ground ground, entry;
    Run *entered;
    bool ticked;
    Ground refusals[MAX_CHILDREN];
    Ground tested; /* A transition's. */
} Page;

static Notebook *
notebook_of(const Run *run)
{
    return run->agent->world->notebook;
}

void
notebook_open(Notebook *notebook)
{
    *notebook = (Notebook){ .expectations = g_array_new(FALSE, FALSE, sizeof(Expectation)),
                            .pages = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                            .roots = g_ptr_array_new(),
                            .agents = g_ptr_array_new() };
}

void
notebook_close(Notebook *notebook)
{
    g_array_unref(notebook->expectations);
    g_hash_table_unref(notebook->pages);
    g_ptr_array_unref(notebook->roots);
    g_ptr_array_unref(notebook->agents);
    g_clear_pointer(&notebook->readings, g_ptr_array_unref);
}

static const char *path_of(Run *run);

static const char *
path_to(const Frame *frame, const Node *node)
{
    const char *call = frame->call     ? path_to(frame->caller, frame->call)
                       : frame->runner ? path_of(frame->runner)
                                       : NULL;

    return arena_printf("%s%s%s:%s", call ? call : "", call ? "/" : "", frame->tree->name,
                        node->id);
}

static const char *
path_of(Run *run)
{
    if (!run->grounds.path)
        run->grounds.path = path_to(run->frame, run->node);
    return run->grounds.path;
}

static Page *
page_named(Agent *agent, const char *name)
{
    GHashTable *pages = agent->world->notebook->pages;
    g_autofree char *key = g_strdup_printf("%u.%u %s", agent->id.slot, agent->id.generation, name);
    Page *page = g_hash_table_lookup(pages, key);

    if (!page)
        g_hash_table_insert(pages, g_steal_pointer(&key), page = g_new0(Page, 1));
    return page;
}

static Page *
page_of(Run *run)
{
    return page_named(run->agent, path_of(run));
}

/* ---- Grounds ---- */

void
conclude(Run *run, GroundKind kind, Run *other)
{
    run->grounds.verdict = (Ground){ kind, run, other, NULL };
}

void
refuse(Run *run, GroundKind kind, Run *other)
{
    run->grounds.refusal = (Ground){ kind, run, other, run->grounds.values };
}

void
refuse_child(Run *run, int child, GroundKind kind, Run *other)
{
    run->grounds.exceptions[child] = (Ground){ kind, run, other, NULL };
}

void
admit(Run *run, GroundKind kind, Run *other)
{
    run->grounds.admission =
        (Ground){ kind, run, other, kind == G_TEST_ ? run->grounds.test : run->grounds.values };
}

void
choose(Run *run, GroundKind kind, Run *other)
{
    admit(run, kind, other);
    refuse(run, kind, other);
}

void
decide(Run *run, GroundKind kind)
{
    refuse(run, kind, run->grounds.last);
    run->grounds.verdict = run->grounds.refusal;
}

void
decide_by_test(Run *run, GroundKind kind)
{
    run->grounds.verdict = run->grounds.refusal = (Ground){ kind, run, NULL, run->grounds.test };
}

/* ---- Ticks and halts ---- */

static void
note_root(Run *run)
{
    if (!run->parent && !g_ptr_array_find(notebook_of(run)->roots, run, NULL))
        g_ptr_array_add(notebook_of(run)->roots, run);
}

void
note_agent(Agent *agent)
{
    if (agent->world->notebook)
        g_ptr_array_add(agent->world->notebook->agents, agent);
}

void
note_event(Agent *agent, const Event *event)
{
    if (agent->world->notebook)
        page_named(agent, event->name)->ticked = true;
}

static void
note_entry(Run *run)
{
    Run *parent = run->parent;
    Grounds *own = &run->grounds;

    own->entered = run;
    if (!parent) {
        own->entry = (Ground){ .kind = run->frame->tree->event ? G_EVENT_ : G_ROOT_ };
    } else if (parent->node->kind == N_FINALLY && parent->children[1] == run) {
        own->entry = (Ground){ G_CLEAN_UP_, parent, NULL, NULL };
    } else if (parent->grounds.admission.kind != G_UNKNOWN_) {
        own->entry = parent->grounds.admission;
    } else {
        own->entry = parent->grounds.entry;
        own->entered = parent->grounds.entered;
    }
}

const Ground *
note_tick(Run *run)
{
    Notebook *notebook = notebook_of(run);
    Grounds *own = &run->grounds;

    if (!notebook)
        return NULL;
    note_root(run);
    if (run->fresh)
        note_entry(run);
    if (run->parent)
        run->parent->grounds.last = run;
    own->verdict = own->refusal = own->admission = (Ground){ 0 };
    memset(own->exceptions, 0, sizeof own->exceptions);
    own->last = NULL;
    own->values = NULL;
    g_clear_pointer(&notebook->readings, g_ptr_array_unref);

    /* Unless it gets to a result. */
    Page *page = page_of(run);
    page->ticked = true;
    for (int i = 0; i < MAX_CHILDREN; i++)
        page->refusals[i] = (Ground){ .kind = G_BUDGET_ };
    return g_steal_pointer(&notebook->halting);
}

void
note_result(Run *run, int status)
{
    static const char *const names[] = {
        [SUCCESS] = "success", [FAILURE] = "failure", [RUNNING] = "running", [SKIPPED] = "skipped"
    };
    Grounds *own = &run->grounds;

    if (!notebook_of(run))
        return;
    g_clear_pointer(&notebook_of(run)->readings, g_ptr_array_unref);
    if (own->verdict.kind == G_UNKNOWN_)
        conclude(run, own->last ? G_CHILD_ : G_ALWAYS_, own->last);

    Page *page = page_of(run);
    page->outcome = names[status];
    page->ground = own->verdict;
    page->entry = own->entry;
    page->entered = own->entered;
    for (int i = 0; i < MAX_CHILDREN; i++)
        page->refusals[i] =
            own->exceptions[i].kind != G_UNKNOWN_ ? own->exceptions[i] : own->refusal;
}

const Ground *
note_halt(Run *run)
{
    Notebook *notebook = notebook_of(run);
    const Ground *outer = notebook ? notebook->halting : NULL;

    /* An action halts itself after a fault in a port, or in its result. */
    if (notebook && !outer)
        notebook->halting = memcpy(ARENA_NEW(Ground, 1),
                                   run->node->host && (run->grounds.verdict.kind == G_FAULT_ ||
                                                       run->node->host->kind == H_INSTANT)
                                       ? &run->grounds.verdict
                                       : &run->parent->grounds.refusal,
                                   sizeof(Ground));
    return outer;
}

void
note_halted(Run *run)
{
    if (!notebook_of(run))
        return;
    note_root(run);
    page_of(run)->outcome = "halted";
    page_of(run)->ground = *notebook_of(run)->halting;
    page_of(run)->entered = NULL;
}

const Ground *
note_outside(Agent *agent, GroundKind kind)
{
    Notebook *notebook = agent->world->notebook;
    const Ground *outer = notebook ? notebook->halting : NULL;

    if (notebook)
        notebook->halting = memcpy(ARENA_NEW(Ground, 1), &(Ground){ .kind = kind }, sizeof(Ground));
    return outer;
}

void
note_leave(Agent *agent, const Ground *outer)
{
    if (agent->world->notebook)
        agent->world->notebook->halting = outer;
}

void
note_firing(Run *transition)
{
    if (!notebook_of(transition))
        return;
    page_of(transition)->outcome = "success";
    page_of(transition)->ground = (Ground){ G_FIRED_, transition, NULL, transition->grounds.test };
}

/* ---- Clauses and values ---- */

void
append_clause_text(GString *out, const char *before, const char *text)
{
    g_string_append_len(g_string_append(out, before), text,
                        (gssize)MIN(strlen(text), LONGEST_TEXT));
}

static void
append_value(GString *out, const char *before, Value value)
{
    g_autoptr(GString) text = g_string_new(value.type->kind == T_STRING ? "\"" : "");

    value_to_text(text, value);
    append_clause_text(out, before,
                       g_string_append(text, value.type->kind == T_STRING ? "\"" : "")->str);
}

static void
append_spelling(GString *out, const char *before, const char *name, const Expr *expr)
{
    g_autofree char *text = expr ? print_expression(expr) : NULL;

    append_clause_text(out, before, expr ? text : name);
}

void
begin_reading(Run *run)
{
    Notebook *notebook = notebook_of(run);

    if (!notebook)
        return;
    g_clear_pointer(&notebook->readings, g_ptr_array_unref);
    notebook->readings = g_ptr_array_new_with_free_func(g_free);
}

void
note_reading(Run *run, const char *name, const Expr *call, Value value)
{
    GPtrArray *readings = notebook_of(run) ? notebook_of(run)->readings : NULL;

    if (!readings || readings->len == MOST_READINGS)
        return;

    g_autoptr(GString) text = g_string_new(NULL);
    append_spelling(text, " {", name, call);
    append_value(text, " = ", value);
    if (!g_ptr_array_find_with_equal_func(readings, text->str, g_str_equal, NULL))
        g_ptr_array_add(readings, g_strdup(text->str));
}

static const char *
end_clause(Run *run, GString *text)
{
    g_autoptr(GPtrArray) readings = g_steal_pointer(&notebook_of(run)->readings);

    for (guint i = 0; readings && i < readings->len; i++)
        g_string_append(text, readings->pdata[i]);
    return arena_printf("%s", text->str);
}

const char *
note_clause(Run *run, const Expr *clause, const Value *value)
{
    if (!notebook_of(run))
        return NULL;

    g_autoptr(GString) text = g_string_new(NULL);
    append_spelling(text, "\n  ", NULL, clause);
    g_string_append(text, !value ? " is a fault" : value->boolean ? " is true" : " is false");
    return end_clause(run, text);
}

static void
add_value(Run *run, GString *text)
{
    run->grounds.values =
        arena_printf("%s%s", run->grounds.values ? run->grounds.values : "", end_clause(run, text));
}

void
note_value(Run *run, const char *name, const Expr *spelling, Value value)
{
    if (!notebook_of(run))
        return;

    g_autoptr(GString) text = g_string_new(NULL);
    append_spelling(text, "\n  ", name, spelling);
    append_value(text, " is ", value);
    add_value(run, text);
}

void
note_deadline(Run *run)
{
    if (!notebook_of(run))
        return;

    g_autoptr(GString) text = g_string_new("\n  until is ");
    append_int(text, MIN(run->deadline, FAR_DEADLINE));
    add_value(run, text);
}

void
note_test(Run *run)
{
    if (notebook_of(run) && run->node->kind == N_TRANSITION)
        page_of(run)->tested = run->grounds.verdict;
}

/* ---- The end of a frame ---- */

static const char *
spell(const char *subject, Ground ground)
{
    return arena_printf("%s: %s by %s, other %s%s", subject, ground_names[ground.kind],
                        ground.decider ? path_of(ground.decider) : "none",
                        ground.other ? path_of(ground.other) : "none",
                        ground.clauses ? ground.clauses : "");
}

/* `absence` is why the node did not run, if it did not. */
static void
expect(Notebook *notebook, Run *run, Ground absence)
{
    const Page *page = page_of(run);
    Expectation expectation = { notebook->frame, run->agent->id, path_of(run), NULL, NULL };

    if (page->tested.kind != G_UNKNOWN_)
        absence = page->tested;
    expectation.reason =
        page->outcome ? spell(page->outcome, page->ground) : spell("none", absence);
    if (page->entered)
        expectation.entry = spell(path_of(page->entered), page->entry);
    g_array_append_val(notebook->expectations, expectation);

    for (int i = 0; i < run->child_count; i++) {
        Run *child = run->children[i];
        Ground refusal = page->ticked ? page->refusals[i] : absence;

        if (page->ticked && child->node->kind == N_TRANSITION && refusal.kind != G_BUDGET_)
            refusal = (Ground){ G_UNTRIGGERED_, child, NULL, NULL };
        expect(notebook, child, refusal);
    }
}

void
notebook_turn(Notebook *notebook)
{
    for (guint i = 0; i < notebook->agents->len; i++) {
        Agent *agent = notebook->agents->pdata[i];

        if (agent->alive)
            note_root(agent->root);
        for (int k = 0; agent->alive && k < MAX_TREES; k++) {
            if (agent->handlers[k])
                note_root(agent->handlers[k]);
        }
    }
    for (guint i = 0; i < notebook->roots->len; i++) {
        Run *root = notebook->roots->pdata[i];
        const Event *event = root->frame->tree->event;
        const GroundKind absence = !event                                         ? G_NOT_STARTED_
                                   : page_named(root->agent, event->name)->ticked ? G_DISABLED_
                                                                                  : G_NO_EVENT_;

        expect(notebook, root, (Ground){ .kind = absence });
    }
    g_ptr_array_set_size(notebook->roots, 0);
    g_hash_table_remove_all(notebook->pages);
    notebook->frame++;
}
