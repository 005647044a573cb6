#pragma once

#include "render/gpu/gpu_textures.hpp"
#include "render/materials/material_variant.hpp"

#include <twofold/gl/program.hpp>

namespace twofold::detail {

/// A variant's program, and the uniforms through which it takes a material, each looked up once.
class MaterialBinding {
public:
    MaterialBinding(gl::Program program, const MaterialVariant& variant);

    /// Puts the program in use, with the factors and maps of `material`.
    void use(const Material& material, GpuTextures& textures);

    [[nodiscard]] gl::Program& program() { return program_; }
    /// The maps have the texture units below this.
    [[nodiscard]] int unitsTaken() const { return static_cast<int>(maps_.size()); }

private:
    /// An element for each of `materialParameters`.
    using PackedFactors = std::array<glm::vec4, materialParameters.size()>;

    struct NamedFactor {
        const MaterialParameter* row;
        gl::UniformId uniform;
    };

    struct Map {
        const MaterialMap* map;
        gl::UniformId sampler;
        gl::UniformId transform;
    };

    gl::Program program_;
    std::vector<NamedFactor> namedFactors_;
    /// A built-in lit shader reads most factors from one array, so that a material costs few calls.
    std::optional<gl::UniformId> packedUniform_;
    /// The array ends with the last row that the variant enables.
    std::size_t packedCount_ = 0;
    std::optional<PackedFactors> lastPacked_;
    std::vector<Map> maps_;
};

/// Adds a message that names the variant's `droppedMaps`, unless it is there already.
void warnOfDroppedMaps(const MaterialVariant& variant, const Material& material, std::vector<std::string>& warnings);

} // namespace twofold::detail
