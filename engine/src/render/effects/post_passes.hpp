#pragma once

#include "render/frame_context.hpp"

namespace twofold::detail {

enum class PostStage : std::uint8_t { BeforeToneMapping, AfterToneMapping };

/// Reads and writes `picture`. Runs the user's passes of that stage, compiling those whose files have changed.
void drawPostPasses(FrameContext& frame, PostStage stage);

/// Appends the error of each of `passes` that failed when it last ran.
void appendPostPassErrors(const RenderResources& resources, std::span<const PostPass> passes,
                          std::vector<std::string>& errors);

} // namespace twofold::detail
