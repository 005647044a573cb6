#include "ui/viewport/markers.hpp"

#include "ui/subtrees.hpp"

#include <twofold/scene/mesh.hpp>

#include <algorithm>
#include <array>

namespace twofold::ui {
namespace {

constexpr std::size_t mostIconsOfAKind = 300;
constexpr ImU32 iconColor = IM_COL32(215, 222, 235, 255);
constexpr ImU32 lightIconColor = IM_COL32(255, 240, 170, 255);

bool hasSurface(Node node) {
    const std::shared_ptr<Mesh> mesh = node.mesh();
    return mesh && std::ranges::any_of(mesh->primitives(),
                                       [](const Primitive& part) { return part.topology >= Topology::Triangles; });
}

void paintEmpty(Painter& painter, const glm::vec2& centre, ImU32 color) {
    const glm::vec2 right(4 * painter.unit(), 0);
    const glm::vec2 down(0, 4 * painter.unit());
    const std::array diamond{centre + right, centre + down, centre - right, centre - down};
    painter.fill(diamond, shadowColor);
    painter.stroke(diamond, color, 1.2F, true);
}

/// A sun, with a line or a cone where it shines one way.
void paintLight(Painter& painter, Node node, const glm::vec2& centre, ImU32 color) {
    const Light light = node.light().value_or(Light{});
    if (light.type != LightType::Point) {
        const WorldPositionAndOrientation pose = node.worldPose();
        const float length = painter.screen().worldLength(56 * painter.unit(), pose.position());
        const float spread = light.type == LightType::Spot ? light.outerConeAngle : 0;
        const auto rim = [&](int step) {
            const float angle = static_cast<float>(step) * glm::two_pi<float>() / 16;
            const glm::vec3 outward = std::cos(angle) * pose.rightDirection() + std::sin(angle) * pose.upDirection();
            return pose.position() + length * (std::sin(spread) * outward - std::cos(spread) * pose.forwardDirection());
        };
        for (int step = 0; step < (spread > 0 ? 16 : 1); ++step) {
            painter.line(rim(step), rim(step + 1), faded(color, 0.7F), 1.2F);
            if (step % 4 == 0) {
                painter.line(pose.position(), rim(step), faded(color, 0.7F), 1.2F);
            }
        }
    }
    painter.disc(centre, 12, shadowColor);
    painter.disc(centre, 4, color);
    for (int ray = 0; ray < 8; ++ray) {
        const float angle = static_cast<float>(ray) * glm::quarter_pi<float>();
        const glm::vec2 outward = painter.unit() * glm::vec2(std::cos(angle), std::sin(angle));
        painter.stroke(std::array{centre + 6.0F * outward, centre + 9.5F * outward}, color, 1.5F);
    }
}

/// A film camera, and the pyramid of what it sees.
void paintCamera(Painter& painter, Node node, const glm::vec2& centre, ImU32 color) {
    const Lens lens = node.camera().value_or(Lens{});
    const WorldPositionAndOrientation pose = node.worldPose();
    const float length = painter.screen().worldLength(48 * painter.unit(), pose.position());
    const float half = lens.projection == Projection::Perspective ? lens.viewAngle / 2 : 0.4F;
    const glm::vec3 middle = pose.position() - length * std::cos(half) * pose.forwardDirection();
    const glm::vec3 up = length * std::sin(half) * pose.upDirection();
    const glm::vec3 right = length * std::sin(half) * lens.aspectRatio.value_or(1.5F) * pose.rightDirection();
    const std::array corners{middle + up + right, middle + up - right, middle - up - right, middle - up + right};
    for (std::size_t i = 0; i < corners.size(); ++i) {
        painter.line(pose.position(), corners[i], faded(color, 0.7F), 1.2F);
        painter.line(corners[i], corners[(i + 1) % corners.size()], faded(color, 0.7F), 1.2F);
    }
    const auto point = [&](float x, float y) { return centre + painter.unit() * glm::vec2(x, y); };
    painter.disc(centre, 12, shadowColor);
    painter.fill(std::array{point(-8, -4.5F), point(3, -4.5F), point(3, 4.5F), point(-8, 4.5F)}, color);
    painter.fill(std::array{point(2, 0), point(8, -4.5F), point(8, 4.5F)}, color);
}

} // namespace

void Markers::follow(const Scene& scene, const std::unordered_set<Node>& joints) {
    if (revision_ == scene.structureRevision() && jointCount_ == joints.size()) {
        return;
    }
    jointCount_ = joints.size();
    revision_ = scene.structureRevision();
    empties_.clear();
    lights_.clear();
    cameras_.clear();
    for (const Node node : shownFrom(scene.roots())) {
        if (node.camera()) {
            cameras_.push_back(node);
        } else if (node.light()) {
            lights_.push_back(node);
        } else if (!hasSurface(node) && !joints.contains(node)) {
            empties_.push_back(node);
        }
    }
}

std::span<const Markers::Icon> Markers::place(std::span<const Node> nodes, const Screen& screen, float radius,
                                              Node viewpoint) {
    const std::size_t first = drawn_.size();
    for (const Node node : nodes) {
        const std::optional<glm::vec2> position = screen.project(node.worldPosition());
        if (position && screen.contains(*position) && node != viewpoint) {
            drawn_.push_back({node, *position, radius});
        }
        if (drawn_.size() - first > mostIconsOfAKind) {
            drawn_.resize(first);
            break;
        }
    }
    return std::span(drawn_).subspan(first);
}

void Markers::draw(Painter& painter, const Selection& selection, Node viewpoint) {
    drawn_.clear();
    const auto colorOf = [&](Node node, ImU32 own) { return selection.contains(node) ? selectedColor : own; };
    if (showEmpties) {
        for (const Icon& icon : place(empties_, painter.screen(), 6 * painter.unit(), viewpoint)) {
            paintEmpty(painter, icon.position, colorOf(icon.node, faded(iconColor, 0.65F)));
        }
    }
    if (showLightsAndCameras) {
        for (const Icon& icon : place(lights_, painter.screen(), 12 * painter.unit(), viewpoint)) {
            paintLight(painter, icon.node, icon.position, colorOf(icon.node, lightIconColor));
        }
        for (const Icon& icon : place(cameras_, painter.screen(), 12 * painter.unit(), viewpoint)) {
            paintCamera(painter, icon.node, icon.position, colorOf(icon.node, iconColor));
        }
    }
}

Node Markers::at(const glm::vec2& cursor) const {
    Node nearest;
    float least = 1;
    for (const Icon& icon : drawn_) {
        if (const float share = glm::distance(cursor, icon.position) / icon.radius; share <= least) {
            least = share;
            nearest = icon.node;
        }
    }
    return nearest;
}

} // namespace twofold::ui
