#include "render/lighting/gpu_environments.hpp"

#include "render/materials/shader_interface.hpp"

#include <glm/gtc/constants.hpp>

#include <cmath>

namespace twofold::detail {
namespace {

/// The share of uniform light that a GGX surface reflects in one bounce is x times its reflectance head on, plus y
/// times that at a grazing angle. Facets are sampled as the viewer sees them (Dupuy and Benyoub, 2023).
glm::vec2 singleBounce(float facing, float alpha) {
    constexpr int samples = 256;
    const glm::vec3 toViewer(std::sqrt(1 - facing * facing), 0, facing);
    const glm::vec3 stretch(alpha, alpha, 1);
    const glm::vec3 stretched = glm::normalize(toViewer * stretch);
    const auto shadowing = [&](float cosine) {
        return std::sqrt(glm::mix(cosine * cosine, 1.0F, alpha * alpha)) / cosine;
    };

    glm::vec2 sum(0);
    for (int i = 0; i < samples; ++i) {
        const float z = glm::mix(1.0F, -stretched.z, (static_cast<float>(i) + 0.5F) / samples);
        const float around = glm::two_pi<float>() * glm::golden_ratio<float>() * static_cast<float>(i);
        const glm::vec3 onCap(glm::vec2(std::cos(around), std::sin(around)) * std::sqrt(1 - z * z), z);
        const glm::vec3 facet = glm::normalize((onCap + stretched) * stretch);
        if (const float rise = glm::reflect(-toViewer, facet).z; rise > 0) {
            const float unshadowed = (1 + shadowing(facing)) / (shadowing(facing) + shadowing(rise));
            const float fresnel = std::pow(std::max(1 - glm::dot(toViewer, facet), 0.0F), 5.0F);
            sum += unshadowed * glm::vec2(1 - fresnel, fresnel);
        }
    }
    return sum / float{samples};
}

/// The cosine of the view angle grows along u, and roughness along v.
gl::Texture reflectanceTable() {
    HdrImage table = HdrImage::filled({32, 32}, glm::vec3(0));
    for (int y = 0; y < table.size.y; ++y) {
        for (int x = 0; x < table.size.x; ++x) {
            const glm::vec2 uv = (glm::vec2(x, y) + 0.5F) / glm::vec2(table.size);
            table.at(x, y) = {singleBounce(uv.x, uv.y * uv.y), 0};
        }
    }
    gl::Texture texture(gl::TextureFormat::Rgb16F, table.size);
    texture.setLevel(0, table.pixels);
    return texture;
}

gl::Texture uploadEnvironment(const Environment& environment) {
    gl::Texture texture(gl::TextureFormat::Rgb16F, environment.levels().front().size);
    int index = 0;
    for (const HdrImage& level : environment.levels()) {
        texture.setLevel(index++, level.pixels);
    }
    return texture;
}

} // namespace

GpuEnvironments::GpuEnvironments() : reflectance_(reflectanceTable()) {}

void GpuEnvironments::bind(const std::shared_ptr<const Environment>& environment) {
    if (!environment && !studio_) {
        studio_ = std::make_shared<const Environment>(Environment::studio());
    }
    const std::shared_ptr<const Environment>& used = environment ? environment : studio_;
    auto found = textures_.find(used);
    if (found == textures_.end()) {
        found = textures_.emplace(used, uploadEnvironment(*used)).first;
    }
    found->second.bind(unit::environment);
    levelSampler_.bind(unit::environment);
    reflectance_.bind(unit::reflectance);
    tableSampler_.bind(unit::reflectance);
}

void GpuEnvironments::dropDead() {
    std::erase_if(textures_, [](const auto& entry) { return entry.first.expired(); });
}

} // namespace twofold::detail
