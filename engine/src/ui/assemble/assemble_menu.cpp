#include "ui/assemble/assemble_menu.hpp"

#include <fmt/format.h>

namespace twofold::ui {

void clipboardItems(const Menu& menu, Commands commands, const Selection& selection, SceneFile& file,
                    Clipboard& clipboard) {
    const bool any = !selection.nodes().empty();
    if (menu.item("Cut", {.text = "Ctrl+X", .key = Key::X, .control = true}, any)) {
        clipboard = {commands.cut(), file.sources()};
    }
    if (menu.item("Copy", {.text = "Ctrl+C", .key = Key::C, .control = true}, any)) {
        clipboard = {commands.copy(), file.sources()};
    }
    if (menu.item("Paste", {.text = "Ctrl+V", .key = Key::V, .control = true}, !clipboard.model.nodes.empty())) {
        commands.paste(clipboard.model);
        file.addSources(clipboard.sources);
    }
}

void arrangeItems(const Menu& menu, Commands commands, const Selection& selection) {
    const bool any = !selection.nodes().empty();
    if (menu.item("Group", {.text = "Ctrl+G", .key = Key::G, .control = true}, any)) {
        commands.group();
    }
    if (menu.item("Ungroup", {.text = "Ctrl+Shift+G", .key = Key::G, .control = true, .shift = true}, any)) {
        commands.ungroup();
    }
    if (!menu) {
        return;
    }
    if (const Menu align{"Align", selection.nodes().size() > 1}) {
        for (const auto& [letter, axis] : {std::pair{'X', Axis::X}, {'Y', Axis::Y}, {'Z', Axis::Z}}) {
            if (axis != Axis::X) {
                align.separator();
            }
            for (const auto& [word, alignment] :
                 {std::pair{"minimum", Alignment::Min}, {"centre", Alignment::Center}, {"maximum", Alignment::Max}}) {
                if (align.item(fmt::format("{} {}", letter, word).c_str())) {
                    commands.align(axis, alignment);
                }
            }
        }
    }
}

} // namespace twofold::ui
