#pragma once

#include <twofold/scene/model.hpp>

#include <map>
#include <string>
#include <string_view>

namespace twofold {

/// How `retarget` fits a clip to another skeleton.
struct RetargetOptions {
    /// The target's name for each joint of the source that it calls something else. Both joints must exist.
    std::map<std::string, std::string> names{};
    /// Points the target's limbs as the source's are pointed, so that an A-pose can take clips made for a T-pose. If
    /// this is off, the target keeps its own posture and the clip's motion is added to that.
    bool alignLimbs = true;
};

/// Makes a copy of one of `source`'s clips for `target`. Add it to `target.clips` before you place that model.
///
/// Joints are matched by name, without any prefix such as "mixamorig:". They keep the target's bone lengths, and may
/// have other axes. Travel is scaled by the height of the hips, and turned if the models face different ways. Morph
/// weights, pointer channels and joints that have no match are left out. Both models must stand on Y = 0, with no node
/// mirrored or scaled unevenly at rest. Throws Error if there is no such clip, or it moves no joint that has a match.
[[nodiscard]] ModelClip retarget(const Model& source, std::string_view clip, const Model& target,
                                 const RetargetOptions& options = {});

} // namespace twofold
