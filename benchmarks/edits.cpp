// Edits in a large scene. The peer is the same edit in a small one.

#include "rig.hpp"
#include "works.hpp"

#include <twofold/scene/history.hpp>

namespace twofold::bench {
namespace {

/// A group of props, and a group of rigs that have skins and clips.
struct Level {
    Level(std::size_t propCount, std::size_t rigCount) {
        const std::shared_ptr<Mesh> cube = shapes::cube();
        for (std::size_t i = 0; i < propCount; ++i) {
            scene.add({.parent = props, .mesh = cube, .position = {i, 0, 0}});
        }
        const Model rig = makeRig();
        for (std::size_t i = 0; i < rigCount; ++i) {
            scene.place(rig, rigs);
        }
        prop = props.firstChild().nextSibling();
        scene.update();
    }

    Scene scene;
    Node props = scene.add({.position = {1, 2, 3}});
    Node rigs = scene.add({.position = {0, 5, 0}});
    Node prop;
    History history{scene};
};

void moveProp(Level& level) {
    level.history.edit("Move", [&] { level.prop.moveUpDown(level.prop.position().y > 0 ? -1 : 1); });
}

void duplicateProp(Level& level) {
    level.scene.remove(level.scene.duplicate(level.prop));
}

void reparentProp(Level& level) {
    level.scene.reparent(level.prop, level.prop.parent() == level.props ? level.rigs : level.props);
}

void removePropAndUndo(Level& level) {
    level.history.edit("Remove", [&] { level.scene.remove(level.prop); });
    level.history.undo();
    level.history.redo();
    level.history.undo();
}

} // namespace

void edits(Results& results) {
    const std::vector<std::pair<std::string, void (*)(Level&)>> works{{"edits/recorded-move", moveProp},
                                                                      {"edits/undo-remove", removePropAndUndo},
                                                                      {"edits/duplicate", duplicateProp},
                                                                      {"edits/reparent", reparentProp}};
    for (const auto& [work, edit] : works) {
        Level large(54'000, 1000);
        Level small(54, 1);
        // Enough of them for the clock, and for what a scene does only now and then.
        const auto repeat = [edit = edit](Level& level) {
            for (int i = 0; i < 1001; ++i) {
                edit(level);
                level.scene.update();
            }
        };
        repeat(large);
        repeat(small);
        requireSame(large.prop.worldMatrix() == small.prop.worldMatrix(), work, "small-scene");
        const std::vector<Contender> contenders{{"twofold", [&] { repeat(large); }},
                                                {"small-scene", [&] { repeat(small); }}};
        race(work, contenders, results);
    }
}

} // namespace twofold::bench
