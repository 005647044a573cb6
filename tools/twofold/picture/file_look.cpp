#include "picture/file_look.hpp"

#include <twofold/render/apply_look.hpp>

namespace twofold::command {

void applyLookUnderFlags(const Scene& scene, const cli::App& verb, RenderSettings& settings) {
    if (!scene.look()) {
        return;
    }
    Look look = *scene.look();
    const auto prefer = [&](const char* flag, auto& stored, const auto& given) {
        if (verb.count(flag) > 0) {
            stored = given;
        }
    };
    const Effects& effects = settings.effects;
    prefer("--background", look.background, glm::vec3(settings.background));
    prefer("--background", look.showEnvironment, false);
    prefer("--show-environment", look.showEnvironment, settings.showEnvironment);
    prefer("--exposure", look.exposure, settings.exposure);
    prefer("--no-shadows", look.shadows, settings.shadows);
    prefer("--point-shadows", look.pointLightShadows, settings.pointLightShadows);
    prefer("--hdr", look.hdr, effects.hdr);
    prefer("--tone-mapping", look.toneMapping, effects.toneMapping);
    prefer("--bloom", look.bloom.strength, effects.bloom.strength);
    prefer("--ambient-occlusion", look.ambientOcclusion, effects.ambientOcclusion);
    prefer("--fog", look.fog.density, effects.fog.density);
    prefer("--fog-color", look.fog.color, effects.fog.color);
    prefer("--fog-falloff", look.fog.heightFalloff, effects.fog.heightFalloff);
    prefer("--oit", look.orderIndependentTransparency, effects.orderIndependentTransparency);
    // A look that counts as shown already leaves the environment as it is.
    const bool keepsEnvironment = settings.environment || settings.shading != Shading::Lit;
    applyLook(look, settings, scene.origin(), keepsEnvironment ? &look : nullptr);
}

} // namespace twofold::command
