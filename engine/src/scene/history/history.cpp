#include <twofold/scene/history.hpp>

#include "scene/history/scene_records.hpp"

namespace twofold {

struct History::State {
    struct Step {
        std::string name;
        /// What the step replaced or, once it is undone, what it had made.
        detail::SceneRecords records;
    };

    struct OpenStep {
        std::string name;
        std::shared_ptr<detail::SceneRecords> journal;
    };

    detail::SceneData* data;
    std::uint64_t epoch;
    /// The tree's count of edits when the last step closed.
    std::uint64_t treeEdits;
    std::vector<Step> steps{};
    std::size_t done = 0;
    /// Nothing once no undo or redo can reach it.
    std::optional<std::size_t> saved = 0;
    std::optional<OpenStep> open{};
    std::uint64_t revision = 0;

    [[nodiscard]] bool fitsScene() const {
        return epoch == data->identity.epoch && (open || treeEdits == data->tree.edits());
    }

    void dropIfOutdated() {
        if (!fitsScene()) {
            steps.clear();
            done = 0;
            saved.reset();
            open.reset();
            data = &data->current();
            epoch = data->identity.epoch;
            treeEdits = data->tree.edits();
        }
    }

    /// Closes the open step, and returns what it changed.
    std::optional<Step> close() {
        if (open) {
            dropIfOutdated();
        }
        if (!open) {
            return std::nullopt;
        }
        Step step{std::move(open->name), closeJournal(*data, open->journal)};
        open.reset();
        treeEdits = data->tree.edits();
        return step.records.empty() ? std::nullopt : std::optional(std::move(step));
    }
};

History::History(Scene& scene) {
    detail::SceneData& data = detail::SceneData::referTo(scene);
    state_ = std::make_unique<State>(State{&data, data.identity.epoch, data.tree.edits()});
    static_cast<void>(data.usedMaterials.in(data.contents)); // so that the first step is as quick as the others
}

History::~History() = default;
History::History(History&& other) noexcept = default;
History& History::operator=(History&& other) noexcept = default;

void History::begin(std::string name) {
    if (!isOpen()) {
        state_->dropIfOutdated();
        state_->open = {std::move(name), openJournal(*state_->data)};
    }
}

void History::commit() {
    if (std::optional<State::Step> step = state_->close()) {
        if (state_->saved > state_->done) {
            state_->saved.reset();
        }
        state_->steps.resize(state_->done++);
        state_->steps.push_back(std::move(*step));
        ++state_->revision;
    }
}

void History::cancel() {
    if (std::optional<State::Step> step = state_->close()) {
        swapRecords(*state_->data, step->records);
    }
}

bool History::isOpen() const {
    return state_->open && state_->fitsScene();
}

void History::edit(std::string name, const std::function<void()>& work) {
    commit();
    begin(std::move(name));
    try {
        work();
    } catch (...) {
        cancel();
        throw;
    }
    commit();
}

bool History::undo() {
    commit();
    if (!undoName()) {
        return false;
    }
    swapRecords(*state_->data, state_->steps[--state_->done].records);
    ++state_->revision;
    return true;
}

bool History::redo() {
    commit();
    if (!redoName()) {
        return false;
    }
    swapRecords(*state_->data, state_->steps[state_->done++].records);
    ++state_->revision;
    return true;
}

std::optional<std::string> History::undoName() const {
    const bool exists = state_->fitsScene() && state_->done > 0;
    return exists ? std::optional(state_->steps[state_->done - 1].name) : std::nullopt;
}

std::optional<std::string> History::redoName() const {
    const bool exists = state_->fitsScene() && state_->done < state_->steps.size();
    return exists ? std::optional(state_->steps[state_->done].name) : std::nullopt;
}

bool History::isModified() const {
    return !state_->fitsScene() || state_->saved != state_->done;
}

void History::markSaved() {
    commit();
    state_->dropIfOutdated();
    state_->saved = state_->done;
}

std::uint64_t History::revision() const {
    return state_->revision;
}

} // namespace twofold
