// Sunlight that is scattered once by air (Rayleigh) and dust (Mie), and absorbed by ozone, on a round Earth. Lengths
// are in kilometres. The coefficients are those of Bruneton's reference atmosphere.

#include <twofold/render/sky.hpp>

#include "base/parallel.hpp"
#include "math/finite.hpp"
#include "render/lighting/equirectangular.hpp"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>

namespace twofold {
namespace {

constexpr double earthRadius = 6360;
constexpr double airRadius = 6460;
const glm::dvec3 skyEye(0, earthRadius + 0.05, 0);

/// What a kilometre of air does to light.
struct Air {
    Air(const glm::dvec3& point, double haze) {
        const double height = std::max(glm::length(point) - earthRadius, 0.0);
        rayleigh = glm::dvec3(5.802e-3, 13.558e-3, 33.1e-3) * std::exp(-height / 8);
        mie = 4e-3 * haze * std::exp(-height / 1.2);
        const double ozone = std::max(1 - std::abs(height - 25) / 15, 0.0);
        extinction = rayleigh + 1.11 * mie + glm::dvec3(0.65e-3, 1.881e-3, 0.085e-3) * ozone;
    }

    glm::dvec3 rayleigh{0};
    double mie = 0;
    glm::dvec3 extinction{0};
};

/// Calls `visit(point, length)` for pieces of a ray up to the top of the air. They are shortest where it starts.
template <class Visit> void marchToSpace(const glm::dvec3& from, const glm::dvec3& direction, int steps, Visit visit) {
    const double along = glm::dot(from, direction);
    const double length =
        std::sqrt(std::max(along * along + airRadius * airRadius - glm::dot(from, from), 0.0)) - along;
    for (int step = 0; step < steps; ++step) {
        const double start = length * step * step / (steps * steps);
        const double end = length * (step + 1) * (step + 1) / (steps * steps);
        visit(from + direction * (start + end) / 2.0, end - start);
    }
}

/// The share of the sun's light that reaches `point`.
glm::dvec3 transmittance(const glm::dvec3& point, const glm::dvec3& toSun, double haze, int steps) {
    const double along = glm::dot(point, toSun);
    if (along < 0 && glm::dot(point, point) - along * along < earthRadius * earthRadius) {
        return glm::dvec3(0);
    }
    glm::dvec3 depth(0);
    marchToSpace(point, toSun, steps,
                 [&](const glm::dvec3& at, double length) { depth += Air(at, haze).extinction * length; });
    return glm::exp(-depth);
}

/// The radiance from a direction above the horizon, for a sun of 1 lux.
glm::dvec3 skyRadiance(const glm::dvec3& direction, const glm::dvec3& toSun, double haze) {
    const double sphere = 4 * glm::pi<double>();
    constexpr double forward = 0.8;
    const double cosine = glm::dot(direction, toSun);
    const double rayleighPhase = 0.75 * (1 + cosine * cosine) / sphere;
    const double miePhase =
        (1 - forward * forward) / std::pow(1 + forward * forward - 2 * forward * cosine, 1.5) / sphere;
    // Light that is scattered again comes from all sides. It is taken as a share of what the air high above receives.
    const glm::dvec3 again =
        glm::dvec3(0.25, 0.4, 0.7) / sphere * transmittance({0, earthRadius + 30, 0}, toSun, haze, 8);

    glm::dvec3 light(0);
    glm::dvec3 passed(1);
    marchToSpace(skyEye, direction, 16, [&](const glm::dvec3& point, double length) {
        const Air air(point, haze);
        const glm::dvec3 scattered =
            (air.rayleigh * rayleighPhase + air.mie * miePhase) * transmittance(point, toSun, haze, 8) +
            (air.rayleigh + air.mie) * again;
        const glm::dvec3 through = glm::exp(-air.extinction * length);
        light += passed * scattered * (1.0 - through) / air.extinction;
        passed *= through;
    });
    return light;
}

glm::dvec3 checkedSunDirection(const Sky& sky) {
    requireFinite(sky.towardsSun, "the direction of the sun");
    const glm::vec4 amounts(sky.ground, sky.haze);
    if (sky.towardsSun == glm::vec3(0)) {
        throw Error("the direction of the sun is zero");
    }
    if (!isFinite(amounts) || !isFinite(sky.intensity) || glm::any(glm::lessThan(amounts, glm::vec4(0))) ||
        sky.intensity < 0) {
        throw Error("a sky's intensity, haze and ground colour must be finite and not negative");
    }
    return glm::normalize(glm::dvec3(sky.towardsSun));
}

} // namespace

HdrImage Sky::image() const {
    const glm::dvec3 toSun = checkedSunDirection(*this);
    const glm::vec3 sun = intensity * glm::vec3(transmittance(skyEye, toSun, haze, 64));
    HdrImage image = HdrImage::filled({512, 256}, glm::vec3(0));
    const int horizon = image.size.y / 2;
    const auto directionOf = [&](int x, int y) {
        return detail::directionAt((glm::vec2(x, y) + 0.5F) / glm::vec2(image.size));
    };

    // The sky changes slowly along a row, so only every fourth pixel is computed.
    constexpr int stride = 4;
    forEachInParallel(static_cast<std::size_t>(horizon), [&](std::size_t row) {
        const auto y = static_cast<int>(row);
        for (int x = 0; x < image.size.x; x += stride) {
            image.at(x, y) = intensity * glm::vec3(skyRadiance(directionOf(x, y), toSun, haze));
        }
        for (int x = 0; x < image.size.x; ++x) {
            const int left = x - x % stride;
            image.at(x, y) = glm::mix(image.at(left, y), image.at((left + stride) % image.size.x, y),
                                      static_cast<float>(x - left) / stride);
        }
    });

    glm::vec3 onGround = sun * static_cast<float>(std::max(toSun.y, 0.0));
    const float pixelAngle = glm::pi<float>() / static_cast<float>(image.size.y);
    for (int y = 0; y < horizon; ++y) {
        for (int x = 0; x < image.size.x; ++x) {
            const glm::vec3 direction = directionOf(x, y);
            onGround += image.at(x, y) * direction.y * std::hypot(direction.x, direction.z) * pixelAngle * pixelAngle;
            // A disc that shows, and holds under 1% of the sun's light.
            const float fromSun = glm::distance(direction, glm::vec3(toSun)) / 0.016F;
            image.at(x, y) += 8.0F * sun * std::exp(-fromSun * fromSun);
        }
    }
    for (int y = horizon; y < image.size.y; ++y) {
        for (int x = 0; x < image.size.x; ++x) {
            const float mist = std::exp(20 * directionOf(x, y).y);
            image.at(x, y) = glm::mix(ground * onGround / glm::pi<float>(), image.at(x, horizon - 1), mist);
        }
    }
    return image;
}

Light Sky::sunlight() const {
    const glm::vec3 passed(transmittance(skyEye, checkedSunDirection(*this), haze, 64));
    const float most = std::max({passed.r, passed.g, passed.b});
    return {.color = most > 0 ? passed / most : glm::vec3(1), .intensity = intensity * most};
}

void Sky::apply(RenderSettings& settings, Node sun) const {
    const glm::vec3 shining(-checkedSunDirection(*this));
    sun.setRotation(glm::quat(glm::vec3(0, 0, -1), shining)).setLight(sunlight());
    settings.environment = makeEnvironment(image());
    settings.environmentRotation = 0;
    settings.showEnvironment = true;
}

} // namespace twofold
