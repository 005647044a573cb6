#include "render/effects/post_passes.hpp"

#include "render/effects/hdr_picture.hpp"
#include "render/gpu/full_screen_shader.hpp"
#include "render/materials/custom_uniforms.hpp"
#include "render/materials/watched_files.hpp"

#include <twofold/base/error.hpp>
#include <twofold/render/built_in_shaders.hpp>

#include <fmt/format.h>

namespace twofold::detail {
namespace {

/// What a renderer keeps of a pass's `Shader`.
struct PostProgram {
    /// The last that compiled.
    std::optional<gl::Program> program;
    CustomUniforms uniforms;
    WatchedFiles files;
    std::string name;
    std::string compileError;
    std::string uniformError;
};

struct PostResources {
    GpuCache<Shader, PostProgram> programs;
    FullScreenTriangle triangle;
};

void compilePostProgram(const Shader& shader, PostProgram& post) {
    const ShaderOptions& options = shader.options();
    post.name = options.fragmentFile.empty() ? "fragmentText" : options.fragmentFile.generic_string();
    post.files = {};
    post.compileError.clear();
    const auto read = [&](std::string_view name) -> std::optional<std::string> {
        if (name == post.name) {
            return options.fragmentFile.empty() ? options.fragmentText : post.files.read(name);
        }
        const std::optional<std::string> builtIn = builtInShader(name);
        return builtIn ? builtIn : post.files.read(name);
    };
    try {
        gl::Program program({"twofold/effects/post.vert", builtInShader}, {post.name, read});
        connectToRenderer(program);
        post.program = std::move(program);
        post.uniforms = {};
    } catch (const Error& error) {
        post.compileError = error.what();
    }
}

void drawPostPass(FrameContext& frame, const PostPass& pass) {
    auto& own = frame.resources.get<PostResources>();
    PostProgram& post = own.programs.refresh(pass.shader, compilePostProgram);
    if (post.files.changed()) {
        compilePostProgram(*pass.shader, post);
    }
    if (!post.program) {
        return;
    }
    gl::Program& program = *post.program;
    post.uniformError = post.uniforms.apply(pass.uniforms, program, frame.meshes.textures(), 2);
    own.triangle.read(program, "tfPicture", 0, beginNextPicture(frame), gl::Filter::Linear);
    own.triangle.read(program, "tfDepths", 1, frame.picture.resolved->depth());
    own.triangle.draw(program);
}

} // namespace

void drawPostPasses(FrameContext& frame, PostStage stage) {
    if (auto* own = frame.resources.find<PostResources>()) {
        own->programs.dropDead();
    }
    for (const PostPass& pass : frame.settings.effects.passes) {
        if (frame.hdr && pass.shader && pass.beforeToneMapping == (stage == PostStage::BeforeToneMapping)) {
            drawPostPass(frame, pass);
        }
    }
}

void appendPostPassErrors(const RenderResources& resources, std::span<const PostPass> passes,
                          std::vector<std::string>& errors) {
    const auto* own = resources.find<PostResources>();
    for (const PostPass& pass : passes) {
        const PostProgram* post = own != nullptr ? own->programs.find(pass.shader) : nullptr;
        if (post == nullptr || (post->compileError.empty() && post->uniformError.empty())) {
            continue;
        }
        std::string error =
            post->compileError.empty() ? fmt::format("{}: {}", post->name, post->uniformError) : post->compileError;
        if (std::ranges::find(errors, error) == errors.end()) {
            errors.push_back(std::move(error));
        }
    }
}

} // namespace twofold::detail
