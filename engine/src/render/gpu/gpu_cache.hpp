#pragma once

#include "scene/assets/asset_events.hpp"

#include <twofold/scene/mesh.hpp>

#include <cstdint>
#include <memory>
#include <unordered_map>
#include <utility>

namespace twofold::detail {

/// Whether a mesh has been edited so often that what is slow to derive from it would soon be out of date again.
[[nodiscard]] inline bool keepsChanging(const Mesh& mesh) {
    return mesh.revision() > 4;
}

/// GPU copies of shared data that has a `revision()`. It keeps none of the data alive.
template <class Source, class Copy> class GpuCache {
public:
    /// Calls `upload(*source)` if there is no copy of this revision. The copy stays where it is until it is dropped.
    template <class Upload> const Copy& get(const std::shared_ptr<Source>& source, const Upload& upload) {
        auto found = entries_.find(source.get());
        // An entry whose data is dead is for something else that once had this address.
        if (found == entries_.end() || found->second.source.expired() || found->second.revision != source->revision()) {
            found = entries_.insert_or_assign(source.get(), Entry{source, source->revision(), upload(*source)}).first;
        }
        return found->second.copy;
    }

    /// The same for a copy that starts empty and is then changed in place, by `update(*source, copy)`.
    template <class Update> Copy& refresh(const std::shared_ptr<Source>& source, const Update& update) {
        auto [found, isNew] = entries_.try_emplace(source.get());
        Entry& entry = found->second;
        if (!isNew && entry.source.expired()) {
            entry = {};
        }
        if (entry.source.expired() || entry.revision != source->revision()) {
            update(*source, entry.copy);
            entry.source = source;
            entry.revision = source->revision();
        }
        return entry.copy;
    }

    /// Null if there is no copy.
    [[nodiscard]] const Copy* find(const std::shared_ptr<Source>& source) const {
        const auto found = entries_.find(source.get());
        return found != entries_.end() && !found->second.source.expired() ? &found->second.copy : nullptr;
    }

    template <class Visit> void forEach(const Visit& visit) {
        for (auto& [address, entry] : entries_) {
            visit(entry.copy);
        }
    }

    void dropDead() {
        // There may be hundreds of thousands of meshes, too many to look through in each frame.
        const auto dropIfDead = [&](const void* address) {
            const auto found = entries_.find(static_cast<const Source*>(address));
            if (found != entries_.end() && found->second.source.expired()) {
                entries_.erase(found);
            }
        };
        if (std::is_same_v<Source, Mesh> && destroyedMeshes.forEachSince(meshesDestroyedSeen_, dropIfDead)) {
            return;
        }
        std::erase_if(entries_, [](const auto& entry) { return entry.second.source.expired(); });
    }

private:
    struct Entry {
        std::weak_ptr<const Source> source;
        std::uint64_t revision = 0;
        Copy copy;
    };

    std::unordered_map<const Source*, Entry> entries_;
    std::uint64_t meshesDestroyedSeen_ = 0;
};

} // namespace twofold::detail
