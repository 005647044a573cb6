#include <twofold/ui/hierarchy_panel.hpp>

#include "ui/menu.hpp"
#include "ui/node_row.hpp"
#include "ui/outline.hpp"
#include "ui/widgets.hpp"

#include <twofold/base/error.hpp>
#include <twofold/ui/commands.hpp>

#include <algorithm>
#include <cfloat>
#include <utility>

namespace twofold::ui {
namespace {

constexpr const char* draggedNodes = "twofold nodes";

/// Indents the rows in sight from the shallowest of them, in steps that leave room for their names.
class Indentation {
public:
    Indentation(std::span<const Outline::Row> rows, float width) {
        constexpr int levelsBeforeShifting = 4;
        const float em = ImGui::GetFontSize();
        const auto [shallowest, deepest] = std::ranges::minmax(rows, {}, &Outline::Row::depth);
        for (const int shownAbove : {levelsBeforeShifting, 0}) {
            first_ = std::max(shallowest.depth - shownAbove, 0);
            step_ = std::min(0.8F * em, 0.4F * width / static_cast<float>(deepest.depth - first_ + 1));
            const float least = std::min(step_, 0.2F * em); // Any less, and the levels could not be told apart.
            for (const Outline::Row& row : rows) {
                if (row.depth > first_) {
                    const float spare = NodeRow(row, 0, std::nullopt).spareWidth() - 1;
                    step_ = std::min(step_, spare / static_cast<float>(row.depth - first_));
                }
            }
            if (step_ >= least) {
                break;
            }
            step_ = least;
        }
    }

    [[nodiscard]] float of(const Outline::Row& row) const { return step_ * static_cast<float>(row.depth - first_); }

private:
    int first_ = 0;
    float step_ = 0;
};

/// A square button with a funnel on it, which stands out while it `isOn`.
bool filterButton(bool isOn) {
    const float side = ImGui::GetFrameHeight();
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const bool clicked = isOn ? ImGui::Button("##filter", {side, side}) : quietButton("##filter", {side, side});
    const auto at = [&](float across, float down) { return ImVec2(corner.x + across * side, corner.y + down * side); };
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImU32 color = ImGui::GetColorU32(ImGuiCol_Text);
    list.AddTriangleFilled(at(0.25F, 0.29F), at(0.75F, 0.29F), at(0.5F, 0.6F), color);
    list.AddRectFilled(at(0.45F, 0.5F), at(0.55F, 0.75F), color);
    return clicked;
}

} // namespace

class HierarchyPanel::State {
public:
    explicit State(History* history) : history_(history) {}

    Node draw(Scene& scene, const Camera* view, const PanelPlace& place);
    void fold(Node node) { outline_.setFolded(node, true); }
    void beginRename();
    void finishRename(Scene& scene);
    [[nodiscard]] Selection& selection() { return selection_; }

private:
    void drawSearch(const Camera* view);
    void drawAddItems(Node parent, const Camera* view);
    void drawFilter();
    void drawRows(const Scene& scene);
    void drawRow(std::span<const Outline::Row> rows, const Outline::Row& row, float indent);
    void drawNameField(float indent);
    void drawFooter(const Scene& scene);
    void drawContextMenu(const Camera* view);
    void followSelection(const Scene& scene);
    void select(std::span<const Outline::Row> rows, Node node);
    void dragFrom(Node node);
    void acceptDrop(Node parent);

    History* history_;
    Outline outline_;
    Selection selection_;
    std::string search_;
    Outline::Filter filter_;
    /// The active node when it was last brought into sight.
    Node followed_;
    Node renamed_;
    std::string newName_;
    bool focusName_ = false;
    /// An edit waits until the rows are drawn, as it may remove their nodes.
    std::function<void(Commands&)> edit_;
    std::string failure_;
};

HierarchyPanel::HierarchyPanel(History* history) : state_(std::make_unique<State>(history)) {}
HierarchyPanel::~HierarchyPanel() = default;
HierarchyPanel::HierarchyPanel(HierarchyPanel&& other) noexcept = default;
HierarchyPanel& HierarchyPanel::operator=(HierarchyPanel&& other) noexcept = default;

Node HierarchyPanel::draw(Scene& scene, const PanelPlace& place) {
    return state_->draw(scene, nullptr, place);
}

Node HierarchyPanel::draw(Scene& scene, const Camera& view, const PanelPlace& place) {
    return state_->draw(scene, &view, place);
}

void HierarchyPanel::fold(std::span<const Node> nodes) {
    for (const Node node : nodes) {
        state_->fold(node);
    }
}

void HierarchyPanel::beginRename() {
    state_->beginRename();
}

void HierarchyPanel::finishRename(Scene& scene) {
    state_->finishRename(scene);
}

Selection& HierarchyPanel::selection() {
    return state_->selection();
}

Node HierarchyPanel::State::draw(Scene& scene, const Camera* view, const PanelPlace& place) {
    closeMenusOnEscape();
    selection_.keepWithin(scene);
    renamed_ = scene.contains(renamed_) ? renamed_ : Node();
    if (const Panel panel{"Hierarchy", place, 18}) {
        drawSearch(view);
        if (ImGui::BeginChild("Rows", {0, -ImGui::GetTextLineHeightWithSpacing()})) {
            followSelection(scene);
            drawRows(scene);
            drawContextMenu(view);
        }
        ImGui::EndChild();
        drawFooter(scene);
        failurePopup(failure_);
    }
    if (const auto edit = std::exchange(edit_, nullptr)) {
        try {
            Commands commands(scene, selection_, history_);
            edit(commands);
        } catch (const Error& error) {
            failure_ = error.what();
        }
    }
    return selection_.active();
}

void HierarchyPanel::State::finishRename(Scene& scene) {
    if (const Node node = std::exchange(renamed_, {}); scene.contains(node)) {
        Commands(scene, selection_, history_).rename(node, newName_);
    }
}

void HierarchyPanel::State::beginRename() {
    renamed_ = selection_.active();
    newName_ = renamed_ ? renamed_.name() : "";
    focusName_ = true;
    followed_ = {};
}

void HierarchyPanel::State::drawSearch(const Camera* view) {
    const float side = ImGui::GetFrameHeight();
    ImGui::SetNextItemWidth(-2 * (side + ImGui::GetStyle().ItemSpacing.x));
    if (textField("##search", "Search", search_)) {
        outline_.search(search_);
        followed_ = {};
    }
    ImGui::SameLine();
    drawFilter();
    ImGui::SameLine();
    if (quietButton("+", {side, side})) {
        ImGui::OpenPopup("Add");
    }
    tooltip("Add a node");
    if (ImGui::BeginPopup("Add")) {
        drawAddItems({}, view);
        ImGui::EndPopup();
    }
}

void HierarchyPanel::State::drawAddItems(Node parent, const Camera* view) {
    if (const std::optional<NodeKind> kind = nodeKindItems()) {
        edit_ = [kind = *kind, parent, view](Commands& commands) {
            view != nullptr && !parent ? commands.addInView(kind, *view) : commands.add(kind, parent);
        };
    }
}

void HierarchyPanel::State::drawFilter() {
    if (filterButton(filter_.isOn())) {
        ImGui::OpenPopup("Filter");
    }
    tooltip("List only sheared or mirrored nodes");
    if (ImGui::BeginPopup("Filter")) {
        bool changed = ImGui::MenuItem("Sheared nodes", nullptr, &filter_.sheared);
        changed |= ImGui::MenuItem("Mirrored nodes", nullptr, &filter_.mirrored);
        followed_ = changed ? Node() : followed_;
        ImGui::EndPopup();
    }
    outline_.filter(filter_);
}

/// Brings into sight a node that was selected elsewhere.
void HierarchyPanel::State::followSelection(const Scene& scene) {
    const Node active = selection_.active();
    if (std::exchange(followed_, active) == active || !active) {
        return;
    }
    outline_.reveal(active);
    const std::span<const Outline::Row> rows = outline_.rows(scene);
    const auto found = std::ranges::find(rows, active, &Outline::Row::node);
    if (found == rows.end()) {
        renamed_ = {};
        return;
    }
    const float line = ImGui::GetTextLineHeightWithSpacing();
    const float top = static_cast<float>(found - rows.begin()) * line;
    if (top < ImGui::GetScrollY() || top + line > ImGui::GetScrollY() + ImGui::GetWindowHeight()) {
        ImGui::SetScrollY(std::max(top - ImGui::GetWindowHeight() / 2, 0.0F));
    }
}

void HierarchyPanel::State::drawRows(const Scene& scene) {
    scene.update(); // Otherwise each row's badges would cost its depth.
    const std::span<const Outline::Row> rows = outline_.rows(scene);
    if (rows.empty()) {
        ImGui::TextDisabled(outline_.isFlat() ? "No node matches." : "The scene is empty.");
    }
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(rows.size()), ImGui::GetTextLineHeightWithSpacing());
    while (clipper.Step()) {
        const std::span<const Outline::Row> visibleRows(rows.begin() + clipper.DisplayStart,
                                                        rows.begin() + clipper.DisplayEnd);
        if (visibleRows.empty()) {
            continue;
        }
        const Indentation indentation(visibleRows, ImGui::GetContentRegionAvail().x);
        for (const Outline::Row& row : visibleRows) {
            // Names may be equal or empty, so a row goes by its node's number.
            ImGui::PushID(std::to_string(row.node.id()).c_str());
            if (row.node == renamed_) {
                drawNameField(indentation.of(row));
            } else {
                drawRow(rows, row, indentation.of(row));
            }
            ImGui::PopID();
        }
    }
    if (const ImVec2 rest = ImGui::GetContentRegionAvail(); rest.x >= 1 && rest.y >= 1) {
        if (ImGui::InvisibleButton("Below the rows", rest)) {
            selection_.set({});
        }
        acceptDrop({});
    }
}

void HierarchyPanel::State::drawRow(std::span<const Outline::Row> rows, const Outline::Row& row, float indent) {
    const Node node = row.node;
    const bool folds = node.firstChild() && !outline_.isFlat();
    const NodeRow widget(row, indent, folds ? std::optional(outline_.isFolded(node)) : std::nullopt);
    const NodeRow::Part part = widget.partAt(ImGui::GetMousePos().x);

    const bool selected = selection_.contains(node);
    ImGui::PushStyleColor(ImGuiCol_HeaderHovered,
                          ImGui::GetColorU32(selected ? ImGuiCol_Header : ImGuiCol_HeaderHovered));
    const bool clicked = ImGui::Selectable("##row", selected);
    ImGui::PopStyleColor();
    const bool hovered = ImGui::IsItemHovered();
    widget.draw(hovered || selected);

    if (clicked && part == NodeRow::Part::VisibilityToggle) {
        edit_ = [node](Commands& commands) { commands.setVisible(node, !node.isVisible()); };
    } else if (clicked && part == NodeRow::Part::Arrow) {
        outline_.setFolded(node, !outline_.isFolded(node));
    } else if (clicked || (!selected && ImGui::IsItemClicked(ImGuiMouseButton_Right))) {
        select(rows, node);
    } else if (hovered && part == NodeRow::Part::Label && node == selection_.active() &&
               ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
        beginRename();
    }
    if (part == NodeRow::Part::Badges) {
        tooltip(widget.badgeTooltip());
    } else if (part == NodeRow::Part::VisibilityToggle) {
        tooltip(node.isVisible() ? "Hide" : "Show");
    } else if (hovered && widget.spareWidth() < 0) {
        tooltip(labelOf(node).c_str());
    }
    dragFrom(node);
    acceptDrop(node);
}

void HierarchyPanel::State::drawNameField(float indent) {
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + indent + ImGui::GetFontSize());
    ImGui::SetNextItemWidth(-FLT_MIN);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2(ImGui::GetStyle().FramePadding.x, 0));
    if (focusName_ && !ImGui::IsAnyMouseDown()) {
        ImGui::SetKeyboardFocusHere();
        focusName_ = false;
    }
    textField("##name", "Name", newName_, ImGuiInputTextFlags_AutoSelectAll);
    ImGui::PopStyleVar();
    if (ImGui::IsItemDeactivated()) { // Escape has put the old name back.
        edit_ = [node = std::exchange(renamed_, {}), name = newName_](Commands& commands) {
            commands.rename(node, name);
        };
    }
}

void HierarchyPanel::State::drawFooter(const Scene& scene) {
    if (const ImGuiPayload* dragged = ImGui::GetDragDropPayload(); dragged && dragged->IsDataType(draggedNodes)) {
        ImGui::Selectable("Drop here for the top level", true);
        acceptDrop({});
    } else if (!outline_.isFlat()) {
        ImGui::TextDisabled("%zu of %zu selected", selection_.nodes().size(), scene.size());
    } else {
        ImGui::TextDisabled("%zu of %zu found", outline_.rows(scene).size(), scene.size());
    }
}

void HierarchyPanel::State::drawContextMenu(const Camera* view) {
    if (!ImGui::BeginPopupContextWindow()) {
        return;
    }
    const Node active = selection_.active();
    const auto item = [&](const char* label) { return ImGui::MenuItem(label, nullptr, false, active != Node()); };
    if (const Menu menu{active ? "Add child" : "Add"}) {
        drawAddItems(active, view);
    }
    ImGui::Separator();
    if (item("Rename")) {
        beginRename();
    }
    if (item("Duplicate")) {
        edit_ = &Commands::duplicate;
    }
    if (item("Hide or show")) {
        edit_ = &Commands::toggleVisible;
    }
    if (item("Move to the top level")) {
        edit_ = [](Commands& commands) { commands.reparent({}); };
    }
    ImGui::Separator();
    if (item("Delete")) {
        edit_ = &Commands::remove;
    }
    ImGui::EndPopup();
}

void HierarchyPanel::State::select(std::span<const Outline::Row> rows, Node node) {
    const ImGuiIO& io = ImGui::GetIO();
    auto from = io.KeyShift ? std::ranges::find(rows, selection_.active(), &Outline::Row::node) : rows.end();
    if (from != rows.end()) {
        const auto to = std::ranges::find(rows, node, &Outline::Row::node);
        while (from != to) {
            from += from < to ? 1 : -1;
            selection_.add(from->node);
        }
    } else if (io.KeyCtrl || io.KeySuper) {
        selection_.toggle(node);
    } else {
        selection_.set(node);
    }
    followed_ = selection_.active();
}

void HierarchyPanel::State::dragFrom(Node node) {
    if (!ImGui::BeginDragDropSource()) {
        return;
    }
    if (!selection_.contains(node)) {
        selection_.set(node);
    }
    ImGui::SetDragDropPayload(draggedNodes, nullptr, 0);
    if (selection_.nodes().size() == 1) {
        ImGui::TextUnformatted(labelOf(node).c_str());
    } else {
        ImGui::Text("%zu nodes", selection_.nodes().size());
    }
    ImGui::EndDragDropSource();
}

void HierarchyPanel::State::acceptDrop(Node parent) {
    if (selection_.contains(parent) || !ImGui::BeginDragDropTarget()) {
        return;
    }
    if (ImGui::AcceptDragDropPayload(draggedNodes) != nullptr) {
        edit_ = [parent](Commands& commands) { commands.reparent(parent); };
        followed_ = {};
    }
    ImGui::EndDragDropTarget();
}

} // namespace twofold::ui
