/* The workloads on BehaviorTree.CPP 4: a tree from XML for each agent. Leaves read a plain struct
   and their ports only once, since its blackboard would make it several times slower. */
#include "game.h"

#include <behaviortree_cpp/bt_factory.h>
#include <cstdio>
#include <unistd.h>

namespace
{

const char *const trees = R"(
<root BTCPP_format="4">
  <BehaviorTree ID="Guard">
    <ReactiveFallback>
      <ReactiveSequence>
        <Hurt/>
        <ReactiveFallback>
          <ReactiveSequence>
            <HasMedkit/>
            <Sequence><Act id="1" length="4"/><Act id="2" length="12"/></Sequence>
          </ReactiveSequence>
          <Act id="3" length="20"/>
        </ReactiveFallback>
      </ReactiveSequence>
      <ReactiveSequence>
        <Sees/><InRange/>
        <ReactiveFallback>
          <ReactiveSequence>
            <InReach/><Fresh/>
            <Sequence><Act id="4" length="3"/><Act id="5" length="1"/></Sequence>
          </ReactiveSequence>
          <ReactiveSequence>
            <Empty/>
            <Sequence><Act id="6" length="6"/><Act id="7" length="15"/></Sequence>
          </ReactiveSequence>
          <ReactiveSequence>
            <Near/>
            <Sequence><Act id="8" length="5"/><Act id="9" length="1"/></Sequence>
          </ReactiveSequence>
          <Act id="10" length="10"/>
        </ReactiveFallback>
      </ReactiveSequence>
      <ReactiveSequence><Alarmed/><Healthy/><Act id="11" length="25"/></ReactiveSequence>
      <ReactiveSequence>
        <Hears/>
        <Sequence><Act id="12" length="12"/><Act id="13" length="8"/></Sequence>
      </ReactiveSequence>
      <ReactiveSequence><Tired/><Act id="14" length="30"/></ReactiveSequence>
      <Sequence><Act id="15" length="8"/><Rest/></Sequence>
    </ReactiveFallback>
  </BehaviorTree>
  <BehaviorTree ID="React">
    <Fallback>
      <Sequence><Struck/><Hard/><Act id="1" length="1"/><Act id="2" length="1"/></Sequence>
      <Sequence><Burned/><Act id="3" length="1"/></Sequence>
      <Act id="4" length="1"/>
    </Fallback>
  </BehaviorTree>
</root>)";

using Test = bool (*)(const Agent &);

class Check : public BT::ConditionNode
{
  public:
    Check(const std::string &name, const BT::NodeConfig &config, Game *of, Test its_test)
        : ConditionNode(name, config), game(of), test(its_test)
    {
    }

    static BT::PortsList providedPorts()
    {
        return {};
    }

  private:
    Game *game;
    Test test;

    BT::NodeStatus tick() override
    {
        return test(*game->agent) ? BT::NodeStatus::SUCCESS : BT::NodeStatus::FAILURE;
    }
};

class Act : public BT::ActionNodeBase
{
  public:
    Act(const std::string &name, const BT::NodeConfig &config, Game *of)
        : ActionNodeBase(name, config), game(of), id(getInput<uint32_t>("id").value()),
          length(getInput<uint32_t>("length").value())
    {
    }

    static BT::PortsList providedPorts()
    {
        return { BT::InputPort<uint32_t>("id"), BT::InputPort<uint32_t>("length") };
    }

  private:
    Game *game;
    uint32_t id, length;

    BT::NodeStatus tick() override
    {
        return work_on(&game->agent->work, id, length, game->frame) ? BT::NodeStatus::SUCCESS
                                                                    : BT::NodeStatus::RUNNING;
    }

    void halt() override
    {
    }
};

class Rest : public BT::StatefulActionNode
{
  public:
    Rest(const std::string &name, const BT::NodeConfig &config, Game *of)
        : StatefulActionNode(name, config), game(of)
    {
    }

    static BT::PortsList providedPorts()
    {
        return {};
    }

  private:
    Game *game;
    uint32_t deadline = 0;

    BT::NodeStatus onStart() override
    {
        deadline = game->frame + game->agent->rest;
        return onRunning();
    }

    BT::NodeStatus onRunning() override
    {
        return game->frame >= deadline ? BT::NodeStatus::SUCCESS : BT::NodeStatus::RUNNING;
    }

    void onHalted() override
    {
    }
};

class Peer : public Game
{
  public:
    explicit Peer(const Workload *given) : Game(given)
    {
#define TEST(expression) [](const Agent &a) { return expression; }
        const std::pair<const char *, Test> tests[] = {
            { "Hurt", TEST(a[KEY_HP] < 15) },       { "HasMedkit", TEST(a[KEY_MEDKIT] != 0) },
            { "Sees", TEST(a[KEY_VISIBLE] != 0) },  { "InRange", TEST(a[KEY_DIST] < 30) },
            { "InReach", TEST(a[KEY_DIST] < 3) },   { "Fresh", TEST(a[KEY_STAMINA] > 20) },
            { "Empty", TEST(a[KEY_AMMO] == 0) },    { "Near", TEST(a[KEY_DIST] < 18) },
            { "Alarmed", TEST(a[KEY_ALARM] != 0) }, { "Healthy", TEST(a[KEY_HP] > 49) },
            { "Hears", TEST(a[KEY_NOISE] > 20) },   { "Tired", TEST(a[KEY_STAMINA] < 10) },
            { "Struck", TEST(a.kind == 0) },        { "Hard", TEST(a.amount > 50) },
            { "Burned", TEST(a.kind == 1) },
        };
        Game *game = this;

        for (const auto &[name, test] : tests)
            factory.registerNodeType<Check>(name, game, test);
        factory.registerNodeType<Act>("Act", game);
        factory.registerNodeType<Rest>("Rest", game);
        factory.registerBehaviorTreeFromText(trees);
        minds.reserve(given->agents);
        for (uint32_t i = 0; i < given->agents; i++)
            minds.push_back(factory.createTree(given->tree == TREE_EVENTS ? "React" : "Guard"));
    }

  private:
    BT::BehaviorTreeFactory factory;
    std::vector<BT::Tree> minds;

    void tick(uint32_t index) override
    {
        minds[index].tickExactlyOnce();
    }
};

void *
create(const Workload *workload)
{
    const double needed = 90e3 * workload->agents;

    if (needed > 0.5 * double(sysconf(_SC_PHYS_PAGES)) * double(sysconf(_SC_PAGESIZE))) {
        fprintf(stderr, "bench: BehaviorTree.CPP sits out %s, for which it needs %.0f GB\n",
                workload->name, needed / 1e9);
        return nullptr;
    }
    return static_cast<Game *>(new Peer(workload));
}

} // namespace

const Implementation bench_behaviortree_cpp = {
    "behaviortree.cpp", 1U << TREE_GUARD | 1U << TREE_EVENTS, create, Game::advance, Game::checksum,
    Game::destroy
};
