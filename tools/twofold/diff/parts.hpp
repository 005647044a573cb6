#pragma once

#include "diff/lazy_pose.hpp"
#include "diff/shape.hpp"

#include <twofold/io/gltf.hpp>

namespace twofold::command {

/// A `Marker` is a named empty node with no children, such as a socket.
enum class PartKind : std::uint8_t { Mesh, Camera, Light, Marker };

/// One thing whose place in the world is compared. A node with instances has a part for each.
struct Part {
    NodeIndex node = 0;
    std::uint32_t instance = 0;
    PartKind kind = PartKind::Mesh;
    bool isShown = true;
    const Shape* shape = nullptr;
};

/// One side of a comparison: the parts in all of a file's scenes. It must not outlive the asset.
class PartList {
public:
    /// A camera or a light counts as its position, and as points `lever` away in the directions that matter to it.
    PartList(const gltf::Asset& asset, double lever);

    [[nodiscard]] const Model& model() const { return asset_->model; }
    [[nodiscard]] std::span<const Part> parts() const { return parts_; }
    [[nodiscard]] const std::string& nameOf(const Part& part) const { return model().nodes[part.node].name; }

    /// Returns the parts that the clip changes, by index, each with the times of the keys that affect it.
    std::map<std::size_t, const KeyTimes*> setClip(std::size_t clip, KeyTimesPool& pool);
    void setRestPose();
    [[nodiscard]] PosedShape posed(std::size_t index, double time = 0);

private:
    void addPartsOf(NodeIndex index, bool isShown, bool isJoint);
    const Shape* shapeOf(const std::shared_ptr<const Mesh>& mesh);

    const gltf::Asset* asset_;
    double lever_;
    LazyPose pose_;
    std::map<const Mesh*, Shape> shapes_;
    std::vector<Part> parts_;
    /// Each node's range of `parts_`.
    std::vector<std::pair<std::size_t, std::size_t>> ranges_;
};

} // namespace twofold::command
