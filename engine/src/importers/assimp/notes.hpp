#pragma once

#include "importers/common/document.hpp"

#include <set>

// What an FBX or COLLADA file says that Assimp drops or gets wrong. Everything goes by the name that Assimp will give
// it, which is its id in the file.
namespace twofold::importers {

/// Below this, shear in a node that moves is the rounding of a text file's digits.
inline constexpr double roundingShear = 1e-5;
/// Keys at least this close, in seconds, are samples of a motion, so straight lines between them lose nothing.
inline constexpr double bakedKeyGap = 1.0 / 11;

/// Assimp 5.2 fails on every morph controller. Each is taken out, and a node of this name brings in its targets.
inline constexpr std::string_view morphHolder = "$morphTargets";

/// Values by time in seconds, with straight lines between them.
using Curve = std::map<float, float>;

/// `curve` must have a key.
[[nodiscard]] inline float valueAt(const Curve& curve, float time) {
    const auto after = curve.lower_bound(time);
    if (after == curve.begin() || after == curve.end()) {
        return (after == curve.end() ? std::prev(after) : after)->second;
    }
    const auto before = std::prev(after);
    return glm::mix(before->second, after->second, (time - before->first) / (after->first - before->first));
}

/// The farthest that a point moves when Assimp rounds it to floats.
[[nodiscard]] inline double roundingError(std::span<const double> coordinates) {
    double worst = 0;
    for (std::size_t i = 0; i + 2 < coordinates.size(); i += 3) {
        const glm::dvec3 point = glm::clamp(glm::make_vec3(&coordinates[i]), -1e38, 1e38);
        worst = std::max(worst, glm::distance(point, glm::dvec3(glm::vec3(point))));
    }
    return worst;
}

/// How a node that does not plainly inherit its parent's scale is held in glTF, where all do: it is scaled once about
/// its own position along its parent's axes, and once along its own.
struct ScaleCompensation {
    glm::dvec3 offset{0};
    glm::dvec3 outerScale{1};
    glm::dvec3 innerScale{1};
};

enum class Visibility : std::uint8_t {
    Shown,
    Hidden,
    /// Its own mesh is hidden, but not its children.
    MeshHidden,
};

struct NodeNotes {
    Visibility visibility = Visibility::Shown;
    std::optional<Lens> lens{};
    /// From `roundingError`, in the parent's space and in the node's.
    double positionError = 0;
    double vertexError = 0;
    std::optional<ScaleCompensation> compensation{};
    /// Whether a clip changes that.
    bool compensationMoves = false;
};

struct MeshNotes {
    /// The names of its morph targets: geometries in COLLADA, and blend shape channels in FBX.
    std::vector<std::string> targets{};
    std::vector<float> restWeights{};
    /// Whether its targets are offsets rather than whole shapes.
    bool relative = false;
    bool doubleSided = false;
    /// By bone.
    std::map<std::string, glm::dmat4> inverseBinds{};
};

struct MaterialNotes {
    /// Every texture that it has, by file.
    std::map<std::string, Sampler> samplers{};
    std::optional<glm::vec3> color{};
    std::optional<float> metallic{};
    std::optional<float> roughness{};
};

struct ClipNotes {
    /// By mesh, and then by its morph target.
    std::map<std::string, std::map<std::size_t, Curve>> weights{};
    /// By node, as is the next.
    std::map<std::string, Curve> visibility{};
    std::map<std::string, std::map<float, ScaleCompensation>> compensation{};
};

struct FileNotes {
    /// What the file's author called each thing.
    std::map<std::string, std::string> names{};
    std::map<std::string, NodeNotes> nodes{};
    std::map<std::string, MeshNotes> meshes{};
    std::map<std::string, MaterialNotes> materials{};
    /// COLLADA's are all under an empty name, and join its first clip.
    std::map<std::string, ClipNotes> clips{};
    double metresPerUnit = 1;

    // FBX only.
    /// From the file's axes to glTF's.
    glm::dmat3 axes{1};
    /// Blender puts roughness in Phong's map for shininess.
    bool fromBlender = false;

    // COLLADA only.
    /// Keys of a node's whole matrix. Assimp splits each into position, rotation and scale, which loses shear.
    std::multimap<std::string, std::vector<glm::dmat4>> shearedKeys{};
    /// Nodes whose keys have shear only once their several transforms are multiplied.
    std::set<std::string> shearedStacks{};
    bool hasClips = false;
};

/// The notes under `name`, or else empty ones.
template <class Notes> const Notes& notesOn(const std::map<std::string, Notes>& all, const std::string& name) {
    static const Notes none{};
    const auto found = all.find(name);
    return found != all.end() ? found->second : none;
}

// Each takes the notes, rewrites in `content` what Assimp would misread, and warns of what is lost. It throws Error if
// the file's syntax is broken.
[[nodiscard]] FileNotes prepareCollada(std::string& content, Warnings& warnings);
[[nodiscard]] FileNotes prepareFbx(std::string& content, Warnings& warnings);
/// Gives each node a matrix in place of its position, rotation and scale, which Assimp multiplies in the wrong order.
void prepareGltf1(std::string& content, Warnings& warnings);

/// The warning for keys that are not joined by straight lines.
inline constexpr const char* curvedKeys = "its animation has curves or steps between keys, which are played as "
                                          "straight lines; bake the animation when exporting";

} // namespace twofold::importers
