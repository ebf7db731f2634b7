/* The VM's sentences in German, also where names and labels could mislead the tools. */
#include "language/vm-text.h"
#include "check/entity_type.h"
#include "check/library.h"

#include <libintl.h>
#include <unistd.h>

static void
expect(BwVmTopic topic, const char *english, const char *german)
{
    g_autofree char *text = bw_vm_text_translate(topic, english);

    g_assert_cmpstr(text, ==, german ? german : english);
}

static void
test_explanations(void)
{
    expect(BW_VM_EXPLANATION, "Ada can start \"Nap\", which ends \"A\" (Cup), \"B\" and \"C\"",
           "Ada kann „Nap“ beginnen; das beendet „A“ (Cup), „B“ und „C“");
    expect(BW_VM_EXPLANATION,
           "Ada cannot start \"Nap\" (Bed): no posture suits both it and \"Eat\"",
           "Ada kann „Nap“ (Bed) nicht beginnen: keine Haltung passt dazu und zugleich zu „Eat“");
    expect(BW_VM_EXPLANATION, "Ada must wait to start \"Chat\" (Ben): Ben declines during \"Eat\"",
           "Ada muss mit „Chat“ (Ben) warten: Ben lehnt ab (während „Eat“)");
}

static void
test_users_text_stays(void)
{
    expect(BW_VM_EXPLANATION, "Ada can start \"A\", which ends \"Wash and dry\" (Pots and pans)",
           "Ada kann „A“ beginnen; das beendet „Wash and dry“ (Pots and pans)");
    expect(BW_VM_HAPPENING, "%n stops \"Go: %s starts\": it gives way",
           "%n beendet „Go: %s starts“: es wird verdrängt");
    expect(BW_VM_HAPPENING, "Ada gives up \"Eat\" for \"Nap\"",
           "Ada gibt „Eat“ auf, zugunsten von „Nap“");
    expect(BW_VM_HAPPENING, "Ada puts Cup on the floor", "Ada legt Cup auf den Boden");
}

static void
test_unknown_text_stays(void)
{
    expect(BW_VM_FAULT, "The game's own words", NULL);
    expect(BW_VM_FAULT, "saw player", NULL);
    expect(BW_VM_FAULT, "", NULL);
    expect(BW_VM_FAULT, NULL, NULL);
    expect(BW_VM_CAUSE, "heard \"", NULL);
    expect(BW_VM_EXPLANATION, "Ada cannot start \"Nap\": no posture su...", NULL);
}

static void
test_english_ends_with_its_scope(void)
{
    {
        BW_ENGLISH_IN_THIS_SCOPE;

        expect(BW_VM_FAULT, "Division by zero", NULL);
    }
    expect(BW_VM_FAULT, "Division by zero", "Division durch null");
}

static void
test_docs(void)
{
    g_autoptr(BwDiagnostics) diagnostics = bw_diagnostics_new();
    g_autoptr(BwDocument) document = bw_document_from_text(
        "a.xml",
        "<brickwork format='1'><import href='brickwork:scene'/>"
        "<action name='Wave' doc='The sine.'><in name='x' type='int' doc='The sine.'/></action>"
        "<type name='Lamp' extends='Light' doc='The sine.'>"
        "<property name='intensity' default='2' doc='The sine.'/>"
        "<property name='range' default='2'/></type>"
        "</brickwork>",
        diagnostics);
    g_autoptr(BwUnit) unit = bw_unit_new(document, diagnostics);
    const BwDeclaration *wave = bw_unit_find_node(unit, "Wave");
    const BwEntityType *lamp = NULL;

    g_assert_false(bw_unit_has_errors(unit));
    BW_EACH(BwEntityType, type, bw_unit_entity_types(unit))
        lamp = g_str_equal(type->name, "Lamp") ? type : lamp;

    const BwProperty *intensity = lamp->properties->pdata[bw_entity_type_find(lamp, "intensity")];
    const BwProperty *range = lamp->properties->pdata[bw_entity_type_find(lamp, "range")];
    const BwDoc users[] = { wave->doc, ((BwVariable *)wave->ports->pdata[0])->doc, lamp->doc,
                            intensity->doc };

    for (gsize i = 0; i < G_N_ELEMENTS(users); i++)
        g_assert_cmpstr(bw_translate_doc(users[i]), ==, "The sine.");
    g_assert_cmpstr(bw_translate_doc(range->doc), !=, range->doc.text);
    BW_EACH(BwLibraryFunction, function, bw_library_functions()) {
        if (g_str_equal(function->name, "sin"))
            g_assert_cmpstr(bw_translate_doc(function->doc), ==, "Der Sinus.");
    }
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);

    /* With any locale but C, gettext goes by LANGUAGE. This one need not be installed. */
    g_autofree char *folder = g_dir_make_tmp("brickwork-XXXXXX", NULL);
    g_autofree char *locale = g_build_filename(folder, "de_DE.UTF-8", NULL);
    g_autofree char *catalogues = g_build_filename(g_getenv("BW_BUILD_DIR"), "po", NULL);
    g_assert_no_errno(symlink("/usr/lib/locale/C.utf8", locale));
    g_setenv("LOCPATH", folder, TRUE);
    g_setenv("LANGUAGE", "de", TRUE);
    g_assert_nonnull(setlocale(LC_ALL, "de_DE.UTF-8"));
    g_assert_no_errno(unlink(locale));
    g_assert_no_errno(rmdir(folder));
    bindtextdomain(GETTEXT_PACKAGE, catalogues);

    g_test_add_func("/vm-text/explanations", test_explanations);
    g_test_add_func("/vm-text/users-text-stays", test_users_text_stays);
    g_test_add_func("/vm-text/unknown-text-stays", test_unknown_text_stays);
    g_test_add_func("/language/english-ends-with-its-scope", test_english_ends_with_its_scope);
    g_test_add_func("/language/docs", test_docs);
    return g_test_run();
}
