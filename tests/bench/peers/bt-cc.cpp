/* The workloads on hit9/bt.cc: one tree for all agents, and a blob of state for each. */
#include "game.h"

#include <bt.h>

namespace
{

class Act : public bt::ActionNode
{
  public:
    Act(Game *of, uint32_t its_id, uint32_t its_length)
        : game(of), action(its_id), length(its_length)
    {
    }

    bt::Status Update(const bt::Context &) override
    {
        return work_on(&game->agent->work, action, length, game->frame) ? bt::Status::SUCCESS
                                                                        : bt::Status::RUNNING;
    }

  private:
    Game *game;
    uint32_t action, length;
};

/* bt.cc halts nothing, so a node that keeps state has to notice that it missed a frame. */
bool
goes_on(const bt::NodeBlob *blob, const bt::Context &context)
{
    return blob->lastStatus == bt::Status::RUNNING && blob->lastSeq + 1 == context.seq;
}

class Rest : public bt::ActionNode
{
  public:
    struct Blob : bt::NodeBlob {
        uint32_t deadline = 0;
    };

    explicit Rest(Game *of) : game(of)
    {
    }

    bt::NodeBlob *GetNodeBlob() const override
    {
        return GetNodeBlobHelper<Blob>();
    }

    bt::Status Update(const bt::Context &context) override
    {
        Blob *blob = GetNodeBlobHelper<Blob>();

        if (!goes_on(blob, context))
            blob->deadline = game->frame + game->agent->rest;
        return game->frame >= blob->deadline ? bt::Status::SUCCESS : bt::Status::RUNNING;
    }

  private:
    Game *game;
};

/* A sequence that resumes at its running child, unless it was cut short. */
class Steps : public bt::CompositeNode
{
  public:
    struct Blob : bt::NodeBlob {
        uint32_t at = 0;
    };

    bt::NodeBlob *GetNodeBlob() const override
    {
        return GetNodeBlobHelper<Blob>();
    }

    bt::Status Update(const bt::Context &context) override
    {
        Blob *blob = GetNodeBlobHelper<Blob>();

        if (!goes_on(blob, context))
            blob->at = 0;
        for (; blob->at < children.size(); blob->at++) {
            const bt::Status status = children[blob->at]->Tick(context);

            if (status != bt::Status::SUCCESS)
                return status;
        }
        return bt::Status::SUCCESS;
    }
};

class Peer : public Game
{
  public:
    explicit Peer(const Workload *given) : Game(given), blobs(given->agents)
    {
        if (given->tree == TREE_EVENTS)
            build_events();
        else
            build_guard();
        tree.End();
    }

  private:
    bt::Tree tree;
    std::vector<bt::DynamicTreeBlob> blobs;
    bt::Context context;

    void tick(uint32_t index) override
    {
        context.seq = frame;
        tree.BindTreeBlob(blobs[index]);
        tree.Tick(context);
    }

    bt::Tree &at(int depth)
    {
        while (depth-- > 0)
            tree._();
        return tree;
    }

    template <typename Test> void check(int depth, Test test)
    {
        at(depth).Condition([this, test](const bt::Context &) { return test(*agent); });
    }

    void act(int depth, uint32_t id, uint32_t length)
    {
        at(depth).C<Act>(this, id, length);
    }

    void steps(int depth, uint32_t id, uint32_t length, uint32_t next_length)
    {
        at(depth).C<Steps>();
        act(depth + 1, id, length);
        act(depth + 1, id + 1, next_length);
    }

    /* bt.cc's plain composites are reactive. */
    template <typename... Tests> void guard(int depth, Tests... tests)
    {
        at(depth).Sequence();
        (check(depth + 1, tests), ...);
    }

#define TEST(expression) [](const Agent &a) { return expression; }

    void build_guard()
    {
        at(0).Selector();
        guard(1, TEST(a[KEY_HP] < 15));
        at(2).Selector();
        guard(3, TEST(a[KEY_MEDKIT] != 0));
        steps(4, 1, 4, 12);
        act(3, 3, 20);
        guard(1, TEST(a[KEY_VISIBLE] != 0), TEST(a[KEY_DIST] < 30));
        at(2).Selector();
        guard(3, TEST(a[KEY_DIST] < 3), TEST(a[KEY_STAMINA] > 20));
        steps(4, 4, 3, 1);
        guard(3, TEST(a[KEY_AMMO] == 0));
        steps(4, 6, 6, 15);
        guard(3, TEST(a[KEY_DIST] < 18));
        steps(4, 8, 5, 1);
        act(3, 10, 10);
        guard(1, TEST(a[KEY_ALARM] != 0), TEST(a[KEY_HP] > 49));
        act(2, 11, 25);
        guard(1, TEST(a[KEY_NOISE] > 20));
        steps(2, 12, 12, 8);
        guard(1, TEST(a[KEY_STAMINA] < 10));
        act(2, 14, 30);
        at(1).C<Steps>();
        act(2, 15, 8);
        at(2).C<Rest>(this);
    }

    void build_events()
    {
        at(0).Selector();
        guard(1, TEST(a.kind == 0), TEST(a.amount > 50));
        act(2, 1, 1);
        act(2, 2, 1);
        guard(1, TEST(a.kind == 1));
        act(2, 3, 1);
        act(1, 4, 1);
    }
};

void *
create(const Workload *workload)
{
    return static_cast<Game *>(new Peer(workload));
}

} // namespace

const Implementation bench_bt_cc = { "bt.cc",        1U << TREE_GUARD | 1U << TREE_EVENTS,
                                     create,         Game::advance,
                                     Game::checksum, Game::destroy };
