#pragma once

#include <twofold/scene/lens.hpp>

#include <glm/glm.hpp>

#include <map>
#include <set>
#include <string>
#include <vector>

namespace twofold::importers {

/// Below this, shear in a node that moves is the rounding of a text file's digits.
inline constexpr double roundingShear = 1e-5;

/// Assimp 5.2 fails on every morph controller. Each is taken out, and a node of this name brings in its targets.
inline constexpr std::string_view morphHolder = "$morphTargets";

struct MatrixKeys {
    std::vector<glm::dmat4> matrices;
};

/// A value by time in seconds.
using Curve = std::map<float, float>;

struct MorphWeights {
    std::vector<float> rest{};
    /// By target.
    std::map<std::size_t, Curve> curves{};
    /// Whether its targets are offsets rather than whole shapes.
    bool relative = false;
    /// The ids of the targets' geometries.
    std::vector<std::string> targets{};
};

/// What a COLLADA file says that Assimp drops or gets wrong. Nodes and geometries go by their ids, as in Assimp.
struct ColladaNotes {
    std::map<std::string, std::string> names{};
    std::map<std::string, Lens> lenses{};
    std::map<std::string, MorphWeights> morphs{};
    /// Assimp splits each key into position, rotation and scale, which loses shear.
    std::multimap<std::string, MatrixKeys> shearedKeys{};
    /// Nodes whose keys have shear only once their several transforms are multiplied.
    std::set<std::string> shearedStacks{};
    bool hasClips = false;
    double metresPerUnit = 1;
};

/// Takes the notes, and rewrites in `content` what Assimp would misread. Throws Error if it is not well-formed.
[[nodiscard]] ColladaNotes prepareCollada(std::string& content);

} // namespace twofold::importers
