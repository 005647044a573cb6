#pragma once

#include "render/gpu/camera_buffer.hpp"
#include "render/gpu/frame_target.hpp"
#include "render/gpu/mesh_renderer.hpp"
#include "render/lighting/lighting_block.hpp"
#include "render/lighting/visible_lights.hpp"
#include "render/visibility/view.hpp"

#include <twofold/gl/features.hpp>
#include <twofold/render/debug_lines.hpp>
#include <twofold/render/settings.hpp>
#include <twofold/scene/scene.hpp>

#include <map>
#include <typeindex>

namespace twofold::detail {

/// What a renderer keeps from frame to frame.
class RenderResources {
public:
    /// The renderer's one `Resource`, which is made when it is first asked for. A pass keeps its programs and buffers
    /// here, so one that never runs costs nothing.
    template <class Resource> [[nodiscard]] Resource& get() {
        std::shared_ptr<void>& entry = entries_[typeid(Resource)];
        if (!entry) {
            entry = std::make_shared<Resource>();
        }
        return *static_cast<Resource*>(entry.get());
    }

    /// Null if it has never been asked for.
    template <class Resource> [[nodiscard]] Resource* find() const {
        const auto found = entries_.find(typeid(Resource));
        return found != entries_.end() ? static_cast<Resource*>(found->second.get()) : nullptr;
    }

private:
    std::map<std::type_index, std::shared_ptr<void>> entries_;
};

/// An HDR frame's picture, once its samples are averaged, on its way through the full-screen passes.
struct HdrPicture {
    /// What the last pass left.
    const gl::Texture* color = nullptr;
    /// What the first was given, with its unlit shares and depth.
    const gl::Framebuffer* resolved = nullptr;
    int passes = 0;
    /// Until it is tone mapped.
    bool holdsLight = true;
};

/// What the passes of one frame hand to each other. Each pass says which members it reads and writes.
struct FrameContext {
    const Scene& scene;
    const Drawables& drawables;
    const Camera& camera;
    const RenderSettings& settings;
    const DebugLines& lines;
    /// In pixels.
    glm::ivec2 size;

    RenderResources& resources;
    MeshRenderer& meshes;
    /// The picture that is being drawn.
    FrameTarget& target;
    RenderStatistics& statistics;
    std::vector<std::string>& warnings;

    /// See `CullingInputs::warmUp`.
    std::span<const Drawables::GroupId> warmUp{};

    CullingInputs culling{};
    /// Only the world matrices, the tints and the lights.
    DrawList list{};
    /// The draws that the camera sees.
    DrawQueue& queue = resources.get<View>().queue;
    /// The draws of each shadow map that has changed.
    std::span<DrawQueue* const> casters{};
    /// In the order of `lighting.lights`.
    std::span<const PlacedLight> lights{};
    LightingBlock lighting{};
    /// Whether `target` holds linear light.
    bool hdr = wantsHdr() && gl::features().halfFloatTargets;
    HdrPicture picture{};

    [[nodiscard]] bool showsEnvironment() const { return settings.showEnvironment && settings.shading == Shading::Lit; }
    [[nodiscard]] bool needsLighting() const { return showsEnvironment() || queue.isLit(); }
    [[nodiscard]] bool wantsHdr() const { return settings.shading == Shading::Lit && settings.effects.any(); }
    [[nodiscard]] bool showsOcclusion() const { return wantsOcclusion() && gl::features().floatTargets; }
    [[nodiscard]] bool wantsOcclusion() const {
        const AmbientOcclusion& occlusion = settings.effects.ambientOcclusion;
        return hdr && occlusion.strength > 0 && occlusion.radius > 0 && !settings.wireframe && queue.isLit();
    }
    [[nodiscard]] bool blendsInAnyOrder() const { return hdr && settings.effects.orderIndependentTransparency; }

    /// Adds to `Renderer::warnings`, unless it is there already.
    void warn(std::string_view text) const {
        if (std::ranges::find(warnings, text) == warnings.end()) {
            warnings.emplace_back(text);
        }
    }
};

} // namespace twofold::detail
