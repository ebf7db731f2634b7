/* Writes a project as the editor would save it: trees of about 100 nodes, each node with an _id.
   A fifth of the nodes test something, and two fifths are leaves with ports. */
#include "figures.h"

#include <string.h>

enum {
    TREE_SIZE = 100
};

static const char declarations[] =
    "<brickwork format=\"1\" main=\"Main\">\n"
    "  <enum name=\"Mood\" values=\"calm wary angry\"/>\n"
    "  <var name=\"alarm\" type=\"bool\" scope=\"world\"/>\n"
    "  <var name=\"health\" type=\"float\" value=\"100\"/>\n"
    "  <var name=\"ammo\" type=\"int\" value=\"30\"/>\n"
    "  <var name=\"mood\" type=\"Mood\"/>\n"
    "  <var name=\"post\" type=\"vec3\"/>\n"
    "  <var name=\"enemy\" type=\"entity\"/>\n"
    "  <condition name=\"Sees\"><in name=\"range\" type=\"float\"/></condition>\n"
    "  <action name=\"MoveTo\">\n"
    "    <in name=\"target\" type=\"vec3\"/>\n"
    "    <in name=\"speed\" type=\"float\" default=\"1.5\"/>\n"
    "  </action>\n"
    "  <action name=\"Attack\"><in name=\"target\" type=\"entity\"/></action>\n"
    "  <action name=\"Play\"><in name=\"clip\" type=\"string\"/></action>\n"
    "  <action name=\"Say\" instant=\"true\"><in name=\"text\" type=\"string\"/></action>\n";

/* In these, @ becomes a node's _id and # a number. */
static const char *const branches[] = {
    "      <If test=\"health &lt; #\" abort=\"both\"@>\n"
    "        <Sequence _label=\"Retreat #\"@>\n"
    "          <Say text=\"bark.retreat.#\"@/>\n"
    "          <MoveTo target=\"{post}\" speed=\"{alarm ? 6 : 4}\"@/>\n"
    "          <Wait seconds=\"#\"@/>\n"
    "        </Sequence>\n"
    "      </If>\n",

    "      <ReactiveSequence@>\n"
    "        <Sees range=\"#\"@/>\n"
    "        <Check test=\"ammo &gt; # and mood == angry\"@/>\n"
    "        <Sequence@>\n"
    "          <Play clip=\"aim#\"@/>\n"
    "          <Attack target=\"{enemy}\"@/>\n"
    "          <Script code=\"ammo -= 1\"@/>\n"
    "        </Sequence>\n"
    "      </ReactiveSequence>\n",

    "      <Sequence _label=\"Search #\"@>\n"
    "        <Check test=\"mood == wary\"@/>\n"
    "        <Timeout seconds=\"#\"@>\n"
    "          <MoveTo target=\"# # 0\"@/>\n"
    "        </Timeout>\n"
    "        <Play clip=\"look#\"@/>\n"
    "      </Sequence>\n",

    "      <Sequence@>\n"
    "        <Check test=\"tries &lt; #\"@/>\n"
    "        <Parallel success=\"1\"@>\n"
    "          <MoveTo target=\"{post}\" speed=\"2\"@/>\n"
    "          <Play clip=\"walk#\"@/>\n"
    "        </Parallel>\n"
    "        <Script code=\"tries += 1\"@/>\n"
    "      </Sequence>\n",

    "      <Cooldown seconds=\"#\"@>\n"
    "        <Selector@>\n"
    "          <Sequence@>\n"
    "            <Check test=\"alarm\"@/>\n"
    "            <Say text=\"bark.alarm.#\"@/>\n"
    "          </Sequence>\n"
    "          <Play clip=\"idle#\"@/>\n"
    "        </Selector>\n"
    "      </Cooldown>\n",
};

typedef struct {
    GString *xml;
    uint32_t seed, nodes;
} Writer;

static void
write_text(Writer *writer, const char *text)
{
    for (; *text; text++) {
        if (*text == '#')
            g_string_append_printf(writer->xml, "%u", 1 + draw(&writer->seed) % 60);
        else if (*text == '@')
            g_string_append_printf(writer->xml, " _id=\"%06x\"",
                                   ++writer->nodes * 0x9E3779U & 0xFFFFFF);
        else
            g_string_append_c(writer->xml, *text);
    }
}

static uint32_t
count_nodes(const char *text)
{
    uint32_t count = 0;

    for (; (text = strchr(text, '@')); text++)
        count++;
    return count;
}

static void
write_tree(Writer *writer, uint32_t number, uint32_t end)
{
    g_string_append_printf(writer->xml, "  <tree name=\"Task%u\">\n", number);
    write_text(writer, "    <var name=\"tries\" type=\"int\"/>\n    <Selector@>\n");
    while (writer->nodes < end) {
        const char *branch = branches[draw(&writer->seed) % G_N_ELEMENTS(branches)];

        write_text(writer, writer->nodes + count_nodes(branch) <= end
                               ? branch
                               : "      <Sees range=\"#\"@/>\n");
    }
    write_text(writer, "    </Selector>\n  </tree>\n");
}

GBytes *
generate_project(uint32_t nodes)
{
    const uint32_t trees = nodes / TREE_SIZE;
    Writer writer = { g_string_new(declarations), FIRST_SEED, 0 };

    write_text(&writer, "  <tree name=\"Main\">\n    <Selector@>\n");
    for (uint32_t i = 0; i < trees; i++) {
        g_string_append_printf(writer.xml, "      <Task%u", i);
        write_text(&writer, "@/>\n");
    }
    write_text(&writer, "    </Selector>\n  </tree>\n");
    for (uint32_t i = 0; i < trees; i++)
        write_tree(&writer, i, writer.nodes + (nodes - writer.nodes) / (trees - i));
    return g_string_free_to_bytes(g_string_append(writer.xml, "</brickwork>\n"));
}
